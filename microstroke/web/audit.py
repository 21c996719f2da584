"""The audit's pages. They need polars, so only the server adds them."""

from flask import Blueprint, request

MOST_UPLOAD_BYTES = 200 << 20

pages = Blueprint("audit", __name__, url_prefix="/audit")


def allow_upload() -> None:
    request.max_content_length = MOST_UPLOAD_BYTES


@pages.get("")
def show() -> str:
    return ""
