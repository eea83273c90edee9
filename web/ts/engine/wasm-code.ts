// Reads and replaces the function bodies of a wasm module.

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

export type Bytes = Uint8Array<ArrayBuffer>;

export class Reader {
  constructor(
    private readonly bytes: Bytes,
    public at = 0,
  ) {}

  /** An unsigned LEB128. */
  number(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("the module is cut short");
    return byte < 128 ? byte : byte - 128 + this.number() * 128;
  }

  /** What follows its own length, with that length. */
  sized(): Bytes {
    const [start, length] = [this.at, this.number()];
    this.at += length;
    return this.bytes.subarray(start, this.at);
  }
}

/** A LEB128 of full width, which reads the same signed and unsigned. */
export function number(value: number): Bytes {
  return Uint8Array.of(value | 128, (value >> 7) | 128, (value >> 14) | 128, (value >> 21) | 128, value >> 28);
}

function joined(pieces: Bytes[]): Bytes {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

export function sized(pieces: Bytes[]): Bytes {
  const content = joined(pieces);
  return joined([number(content.length), content]);
}

function atCode(module: Bytes): Reader {
  const reader = new Reader(module, HEADER_BYTES);
  while (reader.number() !== CODE_SECTION) reader.sized();
  return reader;
}

/** Each begins with its length. */
export function bodiesOf(module: Bytes): Bytes[] {
  const reader = new Reader(atCode(module).sized());
  reader.number();
  return Array.from({ length: reader.number() }, () => reader.sized());
}

export function withBodies(module: Bytes, bodies: Bytes[]): Bytes {
  const reader = atCode(module);
  const before = module.subarray(0, reader.at);
  reader.sized();
  return joined([before, sized([number(bodies.length), ...bodies]), module.subarray(reader.at)]);
}

/** Its header and an empty code section. */
export function emptied(module: Bytes): Bytes {
  return Uint8Array.of(...module.subarray(0, HEADER_BYTES), CODE_SECTION, 0);
}
