"""What makes a PDF a PDF/X-4 (ISO 15930-7): its output intent, its boxes and its metadata."""

import hashlib
import uuid
from xml.sax.saxutils import escape

from pikepdf import Array, Dictionary, Name, Pdf

from rondelle.base.profiles import Profile

VERSION = "1.6"
# The standard demands dates. They are fixed, since the same deck must give the same bytes.
DATE_IN_INFO, DATE_IN_XMP = "D:20000101000000Z", "2000-01-01T00:00:00Z"
_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
}


def conform(pdf: Pdf, profile: Profile) -> None:
    """Its colours must be the profile's already."""
    pdf.Root.OutputIntents = Array([_intent(pdf, profile)])
    digest = hashlib.sha256(profile.content.digest.encode())
    for page in pdf.pages:
        digest.update(page.Contents.read_bytes())
        for box in (Name.TrimBox, Name.BleedBox):  # a sheet of several cards is not trimmed
            page.obj[box] = page.obj.get(box, Array(page.mediabox))
        page.obj.Group = Dictionary(Type=Name.Group, S=Name.Transparency, CS=Name.DeviceCMYK)
        if Name.Trans in page.obj:
            del page.obj.Trans
    told = {
        key: str(pdf.docinfo[key]) for key in ("/Title", "/Subject", "/Creator", "/Producer") if str(pdf.docinfo[key])
    }
    dates = dict.fromkeys(("/CreationDate", "/ModDate"), DATE_IN_INFO)
    pdf.docinfo = pdf.make_indirect(
        Dictionary(told | dates | {"/Trapped": Name("/False"), "/GTS_PDFXVersion": "PDF/X-4"})
    )
    identity = uuid.UUID(bytes=digest.digest()[:16], version=4)
    pdf.Root.Metadata = pdf.make_stream(_xmp(told, identity).encode(), Type=Name.Metadata, Subtype=Name.XML)


def _intent(pdf: Pdf, profile: Profile) -> Dictionary:
    return Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="Custom",  # any other must be a name in the ICC's registry
        OutputCondition=profile.name,
        Info=profile.name,
        DestOutputProfile=pdf.make_stream(profile.content.read(), N=4),
    )


def _xmp(told: dict[str, str], identity: uuid.UUID) -> str:
    def in_any_language(key: str) -> str:
        return f'<rdf:Alt><rdf:li xml:lang="x-default">{escape(told[key])}</rdf:li></rdf:Alt>' if key in told else ""

    values = {
        "pdfxid:GTS_PDFXVersion": "PDF/X-4",
        "dc:format": "application/pdf",
        "dc:title": in_any_language("/Title"),
        "dc:description": in_any_language("/Subject"),
        "xmp:CreatorTool": escape(told["/Creator"]),
        **dict.fromkeys(("xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate"), DATE_IN_XMP),
        **dict.fromkeys(("xmpMM:DocumentID", "xmpMM:InstanceID"), f"uuid:{identity}"),
        "xmpMM:VersionID": "1",
        "xmpMM:RenditionClass": "default",
        "pdf:Producer": escape(told["/Producer"]),
        "pdf:Trapped": "False",
    }
    namespaces = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())
    return (
        '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n<x:xmpmeta xmlns:x="adobe:ns:meta/">\n'
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\n'
        f'<rdf:Description rdf:about="" {namespaces}>\n'
        + "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in values.items() if value)
        + '</rdf:Description>\n</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end="w"?>'
    )
