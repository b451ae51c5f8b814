"""U²-Net-p, the small version of U²-Net, which finds the subject of a photo."""

import numpy as np
from PIL import Image

from rondelle.symbols.photos.models import onnx_session
from rondelle.symbols.photos.models.roles import ModelFile, Runtime

TRAINED_SIDE = 320  # pixels. At 256 it is as accurate, in three fifths of the time.
IMAGENET_MEAN = (0.485, 0.456, 0.406)
IMAGENET_DEVIATION = (0.229, 0.224, 0.225)


class U2NetP:
    """A `Segmenter`. Its input is RGB, squeezed to a square, scaled to its brightest value, and normalised."""

    name = "u2netp"
    file = ModelFile(
        name="u2netp.onnx",
        size=4_574_861,
        sha256="309c8469258dda742793dce0ebea8e6dd393174f89934733ecc8b14c76f4ddd8",
        addresses=(
            "https://huggingface.co/edgetools/u2netp/resolve/25dee37ab19c5b6ad64ba6578eba63f1ae07720c/u2netp.onnx",
            "https://github.com/danielgatis/rembg/releases/download/v0.0.0/u2netp.onnx",
        ),
        credit="U²-Net-p (Xuebin Qin and others, Apache 2.0)",
    )
    unsure = (0.1, 0.9)

    def segment(self, image: Image.Image, side: int, runtime: Runtime) -> np.ndarray:
        """Return a square mask with this side, from 0 to 1, that is to be stretched over the RGB image."""
        square = image.resize((side, side), Image.Resampling.BILINEAR, reducing_gap=1.5)
        pixels = np.asarray(square, np.float32)
        scaled = pixels / max(pixels.max(), 1)
        normalised = (scaled - IMAGENET_MEAN) / IMAGENET_DEVIATION

        session = onnx_session.load(runtime.folder / self.file.name, TRAINED_SIDE, runtime.threads)
        input_name = session.get_inputs()[0].name
        output_name = session.get_outputs()[0].name  # the others are coarser masks, for training
        (batch,) = session.run([output_name], {input_name: onnx_session.as_batch(normalised)})
        return np.asarray(batch[0, 0])
