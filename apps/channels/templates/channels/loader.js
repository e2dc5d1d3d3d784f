// Runs in another site's page: a button, and the chat in a frame that is made at the first click.
((settings) => {
  const address = new URL(settings.frame, document.currentScript.src);
  const covers = (origin) => {
    const [scheme, ending] = origin.split("*");
    if (ending === undefined) return origin === location.origin;
    return location.origin.startsWith(scheme) && location.origin.endsWith(ending);
  };
  // The browser enforces the list. This check only spares visitors a button that leads nowhere.
  if (![address.origin, ...settings.origins].some(covers)) {
    console.warn(`Wenqu: add ${location.origin} to the sites that may show this widget.`);
    return;
  }
  const { lang, side } = document.currentScript.dataset;
  if (lang) address.searchParams.set("lang", lang);
  const edge = side === "left" ? "left" : "right";

  // A shadow root keeps the page's styles out, and a constructed sheet passes its security policy.
  const host = document.createElement("wenqu-widget");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; }
    button, iframe { position: fixed; ${edge}: 20px; z-index: 2147483000; border: 0; box-shadow: 0 4px 24px #0004; }
    button {
      bottom: 20px; max-width: min(280px, 100vw - 40px); height: 48px; padding: 0 22px; border-radius: 24px;
      overflow: hidden; background: ${settings.brand}; color: ${settings.ink}; cursor: pointer;
      font: 600 16px system-ui, sans-serif; text-overflow: ellipsis; white-space: nowrap;
    }
    button:focus-visible { outline: 2px solid #000; outline-offset: 2px; }
    iframe { bottom: 80px; width: 400px; height: min(640px, 100% - 100px); border-radius: 12px; background: #fff; }
    @media (max-width: 480px), (max-height: 480px) {
      iframe { inset: 0; width: 100%; height: 100%; border-radius: 0; }
    }
    @media print { button, iframe { display: none; } }
  `);
  root.adoptedStyleSheets = [sheet];

  const button = root.appendChild(document.createElement("button"));
  const frame = document.createElement("iframe");
  button.textContent = frame.title = settings.name;
  button.setAttribute("aria-expanded", false);
  frame.src = address;
  frame.hidden = true;

  function show(isOpen) {
    if (!frame.isConnected) root.append(frame);
    frame.hidden = !isOpen;
    button.setAttribute("aria-expanded", isOpen);
    (isOpen ? frame : button).focus();
  }

  button.addEventListener("click", () => show(frame.hidden));
  addEventListener("message", ({ source, data }) => {
    if (source && source === frame.contentWindow && data === "wenqu:close") show(false);
  });
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})({{ settings|safe }});
