// MP4 keeps the parameter sets apart and puts a length before each unit (ISO/IEC 14496-15).
// A decoder that is given frames alone needs them in the stream, with start codes (Annex B).

export type Codec = "h264" | "hevc";

const START_CODE = Buffer.from([0, 0, 0, 1]);

const H264_KEY_TYPE = 5;
const HEVC_KEY_TYPES = { first: 16, last: 21 };

/** From the name of the configuration box to the first count in it. */
const H264_COUNT_OFFSET = 9;
const HEVC_COUNT_OFFSET = 26;

/** Turns the samples of one MP4 stream into access units. */
export class AccessUnits {
  readonly #codec: Codec;
  readonly #parameterSets: Buffer[];

  constructor(codec: Codec, movieBox: Buffer) {
    this.#codec = codec;
    this.#parameterSets = codec === "h264" ? h264ParameterSets(movieBox) : hevcParameterSets(movieBox);
  }

  from(sample: Buffer): { data: Buffer; keyFrame: boolean } {
    const reader = new Reader(sample, 0);
    const units: Buffer[] = [];
    while (!reader.isAtEnd) {
      units.push(reader.take(reader.integer(4)));
    }
    const keyFrame = units.some((unit) => this.#isKey(unit.readUInt8(0)));
    const all = keyFrame ? [...this.#parameterSets, ...units] : units;
    return { data: Buffer.concat(all.flatMap((unit) => [START_CODE, unit])), keyFrame };
  }

  #isKey(firstByte: number): boolean {
    if (this.#codec === "h264") {
      return (firstByte & 0x1f) === H264_KEY_TYPE;
    }
    const type = firstByte >> 1;
    return type >= HEVC_KEY_TYPES.first && type <= HEVC_KEY_TYPES.last;
  }
}

function h264ParameterSets(movieBox: Buffer): Buffer[] {
  const reader = new Reader(movieBox, movieBox.indexOf("avcC") + H264_COUNT_OFFSET);
  const sequenceSets = reader.sets(reader.integer(1) & 0x1f);
  const pictureSets = reader.sets(reader.integer(1));
  return [...sequenceSets, ...pictureSets];
}

function hevcParameterSets(movieBox: Buffer): Buffer[] {
  const reader = new Reader(movieBox, movieBox.indexOf("hvcC") + HEVC_COUNT_OFFSET);
  const arrays = Array.from({ length: reader.integer(1) }, () => {
    // Each set repeats this type in its own first byte.
    reader.take(1);
    return reader.sets(reader.integer(2));
  });
  return arrays.flat();
}

class Reader {
  readonly #bytes: Buffer;
  #offset: number;

  constructor(bytes: Buffer, offset: number) {
    this.#bytes = bytes;
    this.#offset = offset;
  }

  get isAtEnd(): boolean {
    return this.#offset >= this.#bytes.length;
  }

  take(length: number): Buffer {
    this.#offset += length;
    return this.#bytes.subarray(this.#offset - length, this.#offset);
  }

  integer(length: number): number {
    return this.take(length).readUIntBE(0, length);
  }

  sets(count: number): Buffer[] {
    return Array.from({ length: count }, () => this.take(this.integer(2)));
  }
}
