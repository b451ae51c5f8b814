"""The office files that are zip archives inside, and can hold pictures beside their text."""

OFFICE_ENDINGS = (".xlsx", ".ods", ".docx", ".odt")
MEDIA_FOLDERS = ("word/media/", "Pictures/")  # where, in its archive, a document keeps its pictures
ZIP_SIGNATURE = b"PK\x03\x04"
