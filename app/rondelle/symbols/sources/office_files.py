"""The office files that are zip archives inside, and can hold pictures beside their text."""

PACKED_ENDINGS = (".xlsx", ".ods", ".docx", ".odt")
MEDIA = ("word/media/", "Pictures/")  # where a document keeps the pictures that its cells name
