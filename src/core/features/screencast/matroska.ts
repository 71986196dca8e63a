// Bare pixels carry no time, so frames go to ffmpeg in the least Matroska that it reads (RFC 9559).
import type { Size } from "./scene.js";

// prettier-ignore
const IDS = {
  header: "1a45dfa3", docType: "4282", segment: "18538067", info: "1549a966", timestampScale: "2ad7b1",
  tracks: "1654ae6b", trackEntry: "ae", trackNumber: "d7", trackType: "83", codecId: "86",
  defaultDuration: "23e383", video: "e0", pixelWidth: "b0", pixelHeight: "ba", uncompressedFourCC: "2eb524",
  cluster: "1f43b675", timestamp: "e7", simpleBlock: "a3",
} as const;

type ElementName = keyof typeof IDS;

const NANOSECONDS_PER_MILLISECOND = 1_000_000;
const TRACK = 1;
const VIDEO_TRACK_TYPE = 1;
const UNKNOWN_LENGTH = 2n ** 56n - 1n;

/** The closing frame has no successor to end it, and so lengthens the video by up to this. */
const MAX_FRAME_DURATION = 100;

/** Track 1, no offset from the cluster's time, and a key frame. */
const BLOCK_HEADER = Buffer.from([0x80 | TRACK, 0, 0, 0x80]);

/** Starts a stream of RGBA frames whose times are in milliseconds. */
export function streamHeader({ width, height }: Size, fps: number): Buffer {
  const frameDuration = Math.min(1000 / fps, MAX_FRAME_DURATION);
  return Buffer.concat([
    element("header", element("docType", Buffer.from("matroska"))),
    opening("segment", UNKNOWN_LENGTH),
    element("info", integer("timestampScale", NANOSECONDS_PER_MILLISECOND)),
    element(
      "tracks",
      element(
        "trackEntry",
        integer("trackNumber", TRACK),
        integer("trackType", VIDEO_TRACK_TYPE),
        element("codecId", Buffer.from("V_UNCOMPRESSED")),
        integer("defaultDuration", Math.round(frameDuration * NANOSECONDS_PER_MILLISECOND)),
        element(
          "video",
          integer("pixelWidth", width),
          integer("pixelHeight", height),
          element("uncompressedFourCC", Buffer.from("RGBA")),
        ),
      ),
    ),
  ]);
}

/** What precedes one frame's pixels, which then need no copying. */
export function frameHeader(time: number, byteLength: number): Buffer {
  const start = Buffer.concat([
    integer("timestamp", time),
    opening("simpleBlock", BLOCK_HEADER.length + byteLength),
    BLOCK_HEADER,
  ]);
  return Buffer.concat([opening("cluster", start.length + byteLength), start]);
}

function element(name: ElementName, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  return Buffer.concat([opening(name, content.length), content]);
}

function integer(name: ElementName, value: number): Buffer {
  return element(name, eightBytes(BigInt(value)));
}

function opening(name: ElementName, length: number | bigint): Buffer {
  // The bit above the length says that it takes eight bytes.
  return Buffer.concat([Buffer.from(IDS[name], "hex"), eightBytes((1n << 56n) | BigInt(length))]);
}

function eightBytes(value: bigint): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(value);
  return bytes;
}
