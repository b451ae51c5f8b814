"""Photos: two small networks survey one, and from that alone it becomes a sticker or is framed."""
