"""Archives made in memory."""

import io
import tarfile
import zipfile


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, mode="w:gz"):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            data, member = (
                content.encode() if isinstance(content, str) else content,
                tarfile.TarInfo(name),
            )
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()
