"""Reads a PDF from standard input and prints JSON. PDFium is native code: a hostile file may take only this process."""

import json
import sys

MAX_PAGES = 500
MAX_CHARACTERS = 5_000_000
_MAX_MEMORY_BYTES = 2**30


def read(data: bytes) -> dict[str, object]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > MAX_PAGES:
            return {"fault": "long"}
        pages = []
        size = 0
        for page in document:
            pages.append(page.get_textpage().get_text_range())
            page.close()
            size += len(pages[-1])
            if size > MAX_CHARACTERS:
                return {"fault": "long"}
    except pypdfium2.PdfiumError as error:
        return {"fault": "password" if "password" in str(error).lower() else "damaged"}
    return {"pages": pages}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    print(json.dumps(read(sys.stdin.buffer.read())))
