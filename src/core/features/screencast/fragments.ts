import { BackendFailedError } from "../../base/errors.js";

const BOX_HEADER_LENGTH = 8;

/** More than any one frame takes. */
const MAX_BOX_LENGTH = 2 ** 28;

/** A stretch of a fragmented MP4 stream after which the file is playable: its header, or one frame. */
export interface Fragment {
  kind: "header" | "frame";
  bytes: Buffer;
  /** The content of the box that ends it, which is `moov` or `mdat`. */
  content: Buffer;
}

export async function* fragmentsOf(stream: AsyncIterable<Buffer>): AsyncGenerator<Fragment> {
  let pending = Buffer.alloc(0);
  let boxStart = 0;
  for await (const chunk of stream) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= boxStart + BOX_HEADER_LENGTH) {
      const length = pending.readUInt32BE(boxStart);
      if (length < BOX_HEADER_LENGTH || length > MAX_BOX_LENGTH) {
        throw new BackendFailedError("ffmpeg wrote something that is not MP4.");
      }
      const boxEnd = boxStart + length;
      if (pending.length < boxEnd) {
        break;
      }
      const type = pending.toString("latin1", boxStart + 4, boxStart + BOX_HEADER_LENGTH);
      if (type === "moov" || type === "mdat") {
        yield {
          kind: type === "moov" ? "header" : "frame",
          bytes: pending.subarray(0, boxEnd),
          content: pending.subarray(boxStart + BOX_HEADER_LENGTH, boxEnd),
        };
        pending = pending.subarray(boxEnd);
        boxStart = 0;
      } else {
        boxStart = boxEnd;
      }
    }
  }
}
