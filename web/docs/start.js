/** @type {(options: object) => void} */
const showReference = Reflect.get(window, "SwaggerUIBundle");

// The server may be under a sub-path, which the document's own list of servers cannot know.
const root = new URL("..", import.meta.url);

/** @param {{ url: string }} request */
function underRoot(request) {
  const url = new URL(request.url, root);
  const misplaced = url.origin === root.origin && !url.pathname.startsWith(root.pathname);
  return misplaced ? Object.assign(request, { url: new URL(`.${url.pathname}${url.search}`, root).href }) : request;
}

showReference({
  url: new URL("openapi.yaml", root).href,
  requestInterceptor: underRoot,
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default sends the document's address to an outside validator.
  validatorUrl: null,
});
