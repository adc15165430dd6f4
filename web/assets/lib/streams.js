// Over HTTP/1.1 a browser has six connections to a server, and each long poll holds one. So only the tabs that
// were used last keep such a stream of views, and the others poll without waiting.

import { randomKey } from "./request.js";

const MAX_STREAMS = 3;

const thisTab = randomKey();
const channel = new BroadcastChannel("periscope.streams");
/** @type {Set<string>} the tabs that have claimed a stream since this one did */
const later = new Set();

export const streams = {
  /** Called when this tab must give up its stream. */
  onrevoked: () => {},
  allowed: () => later.size < MAX_STREAMS,
  claim() {
    later.clear();
    channel.postMessage(thisTab);
  },
};

channel.onmessage = (/** @type {MessageEvent<string>} */ { data: tab }) => {
  const wasAllowed = streams.allowed();
  later.add(tab);
  if (wasAllowed && !streams.allowed()) streams.onrevoked();
};
