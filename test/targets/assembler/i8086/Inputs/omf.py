"""Prints the bytes of each piece of an OMF object in hexadecimal."""
import sys


def pieces(path):
    data = open(path, "rb").read()
    images = []
    while data:
        kind, length = data[0], int.from_bytes(data[1:3], "little")
        body, data = data[3:2 + length], data[3 + length:]
        if kind == 0x98:
            images.append(bytearray(int.from_bytes(body[1:3], "little")))
        elif kind == 0xA0:
            offset = int.from_bytes(body[1:3], "little")
            images[body[0] - 1][offset:offset + len(body) - 3] = body[3:]
    return images


if __name__ == "__main__":
    for image in pieces(sys.argv[1]):
        print(f"{len(image)} bytes: {image.hex(' ')}")
