"""Make a PDF a PDF/X-4 (ISO 15930-7), by giving it an output intent, page boxes and metadata."""

import hashlib
import uuid
from xml.sax.saxutils import escape

from pikepdf import Array, Dictionary, Name, Pdf

from rondelle.base.profiles import Profile

PDF_VERSION = "1.6"
# The standard demands dates. They are fixed, since the same deck must give the same bytes.
DATE_IN_INFO = "D:20000101000000Z"
DATE_IN_XMP = "2000-01-01T00:00:00Z"

_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
}
_XMP_PACKET = """\
<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" {namespaces}>
{elements}
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""


def conform(pdf: Pdf, profile: Profile) -> None:
    """Change the PDF in place. Its colours must be in the profile's inks already."""
    pdf.Root.OutputIntents = Array([_make_output_intent(pdf, profile)])
    for page in pdf.pages:
        for box in (Name.TrimBox, Name.BleedBox):  # a sheet of several cards has neither, since it is not trimmed
            page.obj[box] = page.obj.get(box, Array(page.mediabox))
        page.obj.Group = Dictionary(Type=Name.Group, S=Name.Transparency, CS=Name.DeviceCMYK)
        if Name.Trans in page.obj:  # reportlab's empty slide transition
            del page.obj.Trans

    # The standard wants the same properties twice: in the document's information, and as XMP.
    properties = {}
    for key in ("/Title", "/Subject", "/Creator", "/Producer"):
        if str(pdf.docinfo[key]):
            properties[key] = str(pdf.docinfo[key])
    information = Dictionary(properties)
    information.CreationDate = DATE_IN_INFO
    information.ModDate = DATE_IN_INFO
    information.Trapped = Name("/False")
    information.GTS_PDFXVersion = "PDF/X-4"
    pdf.docinfo = pdf.make_indirect(information)
    xmp = _write_xmp(properties, _document_id(pdf, profile))
    pdf.Root.Metadata = pdf.make_stream(xmp.encode(), Type=Name.Metadata, Subtype=Name.XML)


def _make_output_intent(pdf: Pdf, profile: Profile) -> Dictionary:
    """Return the entry that says which press the inks are meant for, with its profile embedded."""
    return Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="Custom",  # any other must be a name in the ICC's registry
        OutputCondition=profile.name,
        Info=profile.name,
        DestOutputProfile=pdf.make_stream(profile.content.read(), N=4),
    )


def _document_id(pdf: Pdf, profile: Profile) -> uuid.UUID:
    """Return an id that depends only on the pages and the profile."""
    digest = hashlib.sha256(profile.content.digest.encode())
    for page in pdf.pages:
        digest.update(page.Contents.read_bytes())
    return uuid.UUID(bytes=digest.digest()[:16], version=4)


def _write_xmp(properties: dict[str, str], document_id: uuid.UUID) -> str:
    """Return the XMP packet. A title or a subject that is not among the properties is left out."""

    def in_any_language(key: str) -> str:
        if key not in properties:
            return ""
        return f'<rdf:Alt><rdf:li xml:lang="x-default">{escape(properties[key])}</rdf:li></rdf:Alt>'

    values = {
        "pdfxid:GTS_PDFXVersion": "PDF/X-4",
        "dc:format": "application/pdf",
        "dc:title": in_any_language("/Title"),
        "dc:description": in_any_language("/Subject"),
        "xmp:CreatorTool": escape(properties["/Creator"]),
        "xmp:CreateDate": DATE_IN_XMP,
        "xmp:ModifyDate": DATE_IN_XMP,
        "xmp:MetadataDate": DATE_IN_XMP,
        "xmpMM:DocumentID": f"uuid:{document_id}",
        "xmpMM:InstanceID": f"uuid:{document_id}",
        "xmpMM:VersionID": "1",
        "xmpMM:RenditionClass": "default",
        "pdf:Producer": escape(properties["/Producer"]),
        "pdf:Trapped": "False",
    }
    namespaces = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())
    elements = "\n".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items() if value)
    return _XMP_PACKET.format(namespaces=namespaces, elements=elements)
