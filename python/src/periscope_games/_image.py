"""Draws a board for a model that sees. It uses the text's own symbols, so the prompt's legend still holds."""

import base64
import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

CELL_PIXELS = 48
COLOURS = {".": "#ffffff", "o": "#bcdcf5", "X": "#ffb199", "#": "#b0b0b0"}


def draw(board: Sequence[str]) -> Image.Image:
    """Returns the grid, with x written above it and y to its left."""
    image = Image.new("RGB", ((len(board[0]) + 1) * CELL_PIXELS + 4, (len(board) + 1) * CELL_PIXELS + 4), "white")
    pen = ImageDraw.Draw(image)
    label_font = ImageFont.load_default(17)
    mark_font = ImageFont.load_default(30)

    def centre(x: int, y: int) -> tuple[float, float]:
        return (x + 1.5) * CELL_PIXELS, (y + 1.5) * CELL_PIXELS

    for x in range(len(board[0])):
        pen.text(centre(x, -1), f"x={x}", "black", label_font, anchor="mm")
    for y, row in enumerate(board):
        pen.text(centre(-1, y), f"y={y}", "black", label_font, anchor="mm")
        for x, mark in enumerate(row):
            left = (x + 1) * CELL_PIXELS
            top = (y + 1) * CELL_PIXELS
            pen.rectangle((left, top, left + CELL_PIXELS, top + CELL_PIXELS), COLOURS[mark], "black")
            pen.text(centre(x, y), mark, "black", mark_font, anchor="mm")
    return image


def data_url(board: Sequence[str]) -> str:
    png = io.BytesIO()
    draw(board).save(png, "PNG")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
