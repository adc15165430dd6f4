// A chat host for the tests: the official client and host bridge, and a frame under the specification's default policy.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, getToolUiResourceUri, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

/** Animations are off, to spare the CPU. */
const STILL = "<style>*, ::before, ::after { animation: none !important }</style>";

const info = { name: "test host", version: "1" };
const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };

async function connect() {
  const client = new Client(info, { capabilities: { extensions } });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", location.href)));
  return client;
}

const sharedClient = await connect();
const { tools } = await sharedClient.listTools();

async function callTool(params) {
  const client = host.sessionPerCall ? await connect() : sharedClient;
  return client.callTool(params);
}

const host = {
  context: { theme: "light", locale: "en-GB", displayMode: "inline", availableDisplayModes: ["inline", "pip"] },
  sandbox: "allow-scripts",
  /** All that the model could read, the board's messages that it has yet to answer, and the links opened. */
  transcript: [],
  inbox: [],
  links: [],
  /** Faults that hosts have. */
  sessionPerCall: false,
  replacesMeta: false,
  refusesMessages: false,
  losesReplyTo: "",
  bridge: null,
  info,
  /** The game_id and seat_token that the model was last given. */
  seat: {},

  async closeBoard() {
    await host.bridge?.teardownResource({});
    await host.bridge?.close();
    host.bridge = null;
  },

  /** Describes the board's elements that match a selector and are visible, and perhaps clicks the first. */
  probe(selector, click) {
    const { port1, port2 } = new MessageChannel();
    document.querySelector("iframe").contentWindow.postMessage({ selector, click }, "*", [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))).then(({ errors, found }) => {
      if (errors.length > 0) throw new Error(errors.join("\n"));
      return found;
    });
  },

  /** Calls a tool as the model, and opens its board in place of the last. */
  async call(name, args) {
    if (name !== "new-game") args = { ...host.seat, ...args };
    const result = await callTool({ name, arguments: args });
    const { game_id, seat_token } = result.structuredContent ?? host.seat;
    host.seat = { game_id, seat_token };
    const { _meta, ...visible } = result;
    host.transcript.push(JSON.stringify(visible));
    const uri = getToolUiResourceUri(tools.find((tool) => tool.name === name));
    if (uri) await mount(uri, args, { ...visible, _meta: host.replacesMeta ? { "host/id": 1 } : _meta });
    return result.isError ? { error: result.content[0].text } : result.structuredContent;
  },
};

/** Runs inside the frame, which the host cannot otherwise look into. */
function answerProbes() {
  const errors = [];
  const describe = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const inView = element.contains(document.elementFromPoint(left + width / 2, top + height - 2));
    return { text: element.innerText, width, inView };
  };
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(reason.stack));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => errors.push(`blocked: ${blockedURI}`));
  addEventListener("message", ({ data: { selector, click }, ports: [port] }) => {
    if (!port) return;
    const found = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    port.postMessage({ errors, found: found.map(describe) });
    if (click) found[0]?.click();
  });
}

async function mount(uri, args, result) {
  await host.closeBoard();
  const { contents } = await sharedClient.readResource({ uri });
  const frame = document.createElement("iframe");
  frame.sandbox = host.sandbox;
  frame.style = "display: block; width: 100%; border: 0";
  document.body.replaceChildren(frame);

  const capabilities = { serverTools: {}, openLinks: {}, message: { text: {} } };
  const bridge = (host.bridge = new AppBridge(null, host.info, capabilities, { hostContext: host.context }));
  bridge.oncalltool = async (params) => {
    const reply = await callTool(params);
    // Some hosts show the model the app's calls too.
    host.transcript.push(JSON.stringify([reply.content, reply.structuredContent]));
    if (params.name !== host.losesReplyTo) return reply;
    host.losesReplyTo = "";
    throw new Error("the reply was lost");
  };
  bridge.onmessage = async ({ content }) => {
    if (host.refusesMessages) return { isError: true };
    host.transcript.push(content[0].text);
    host.inbox.push(content[0].text);
    return {};
  };
  bridge.onopenlink = async ({ url }) => (host.links.push(url), {});
  bridge.onrequestdisplaymode = async ({ mode }) => ({ mode });
  const maxHeight = host.context.containerDimensions?.maxHeight ?? Infinity;
  bridge.onsizechange = ({ height }) => {
    host.askedHeight = height;
    frame.style.height = `${Math.min(height, maxHeight)}px`;
  };
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const head = `<head>${policy}<script>(${answerProbes})()</script>`;
  frame.srcdoc = contents[0].text.replace("<head>", () => head + STILL);
  await initialized;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(result);
}

window.host = host;
