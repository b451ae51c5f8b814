"""Remove what surrounds a picture without being part of it: bars, a fake chequerboard, credit lines."""
