// A SysLink control tells its app of a click with a message that can't cross processes, so links take real clicks.

import type { Rect } from "../../../core/base/geometry.js";
import * as commctrl from "../ffi/common-controls.js";
import { encodeStruct } from "../ffi/memory.js";
import { clientAreaOf, type Hwnd, isVisible } from "../hwnd.js";
import { cleanLabel } from "../mapping/names.js";
import { type NodeFields, onScreen, type Reading } from "./elements.js";
import { splitAtLinks } from "./link-markup.js";
import { type RemoteRequests, withRequests } from "./remote-requests.js";

/** In pixels. Less than a line's height, and than the width of all but the shortest words. */
const PROBE_STEP = 10;
const MAX_PROBES = 2000;

/** The control doesn't say where a link is, only which link is at a point. This gives a strip within each. */
function locateLinks(control: Hwnd, count: number, requests: RemoteRequests): Map<number, Rect> {
  const area = clientAreaOf(control);
  const strips = new Map<number, Rect>();
  let probes = 0;
  for (let y = PROBE_STEP / 2; y < area.height && strips.size < count; y += PROBE_STEP) {
    for (let x = PROBE_STEP / 2; x < area.width && probes < MAX_PROBES; x += PROBE_STEP) {
      probes += 1;
      if (requests.send(control, commctrl.LM_HITTEST, 0, encodeStruct("POINT", { x, y })) === 0) {
        continue;
      }
      const { iLink } = requests.answer("LHITTESTINFO").item;
      const strip = strips.get(iLink) ?? { x, y, width: 1, height: 1 };
      strips.set(iLink, strip.y === y ? { ...strip, width: x - strip.x + 1 } : strip);
    }
  }
  return new Map([...strips].map(([link, strip]) => [link, onScreen(strip, area)]));
}

export function describeLinks(control: Hwnd, markup: string, reading: Reading): NodeFields {
  const stretches = splitAtLinks(markup);
  const links = stretches.filter(({ isLink }) => isLink);
  const places = isVisible(control)
    ? withRequests(control, reading.messenger, (requests) => locateLinks(control, links.length, requests))
    : undefined;
  const children = stretches.slice(0, reading.allowance(stretches.length)).map((stretch, index) => {
    const { name } = cleanLabel(stretch.text);
    const fields = stretch.isLink
      ? { role: "link", name, url: stretch.url, bounds: places?.get(links.indexOf(stretch)) }
      : { role: "text", name };
    return reading.node({ part: "piece", control, index }, fields);
  });
  return { role: "generic", children };
}
