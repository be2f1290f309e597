// The workbench. Python writes the page; this keeps it on screen, and sends back each control's `data-do`.
import { copyButton, download, element, mount } from "./base.js";
import { morph } from "./morph.js";

// Jupyter drops the connection on a message above 10 MiB.
const UPLOAD_PIECE = 4_000_000;

function render(context) {
  const { model, el, signal } = context;
  const box = mount(context);
  const page = element("div");
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  const on = (type, listener) => box.addEventListener(type, listener, { signal });
  el.classList.add("bayeslab-workbench");
  box.append(page, picker);

  // One request is in flight. What is done meanwhile goes together in the next, and only its answer is shown.
  let waiting = [];
  let request = null;

  // A Copy button that was pressed while a change was on its way.
  let pendingCopy = null;

  // Each action names the analysis whose `control` it came from.
  function send(action, control = page.querySelector("[data-analysis]")) {
    if (action) waiting.push({ ...action, analysis: control?.closest("[data-analysis]")?.dataset.analysis });
    page.ariaBusy = "true";
    if (request) return;
    request = Math.random().toString(36);
    model.send({ request, actions: waiting });
    waiting = [];
  }

  function show() {
    const answer = model.get("page");
    if (request && answer.request !== request) return;
    request = null;
    if (waiting.length) return send();
    const fresh = element("template", { innerHTML: answer.html });
    const focused = ancestors(page.contains(document.activeElement) ? document.activeElement : null);
    const cards = new Set(page.querySelectorAll("details.wb-card"));
    // A file starts another analysis, whose controls replace these. A menu must outlast the keys typed into it.
    const [old, next] = [page, fresh.content].map((root) => root.querySelector("nav ~ [data-analysis]"));
    if (next && focused[0]?.matches("select") && focused.includes(old)) old.dataset.id = next.dataset.id;
    morph(page, fresh.content);
    const added = [...page.querySelectorAll("details.wb-card")].find((card) => !cards.has(card));
    if (added && focused.some((node) => node.matches(".wb-add")))
      added.querySelector("select, [data-many] summary")?.focus();
    else if (focused[0]?.isConnected === false) {
      // The button that was pressed has gone. Without this, the next key would go to JupyterLab.
      const around = focused.find((node) => node.isConnected);
      (around.querySelector("[aria-current=page]") ?? around.querySelector("summary, select, button"))?.focus(
        {
          preventScroll: true,
        },
      );
    }
    for (const place of page.querySelectorAll("[data-copy] > :empty")) {
      place.append(
        copyButton(() => JSON.parse(place.parentNode.dataset.copy), { label: place.dataset.fixed }),
      );
    }
    for (const search of page.querySelectorAll("[data-search]")) narrow(search);
    page.ariaBusy = "false";
    if (pendingCopy?.isConnected) pendingCopy.click();
    pendingCopy = null;
  }

  function sendTicks(list) {
    const value = [...list.querySelectorAll(":checked")].map((tick) => tick.value);
    send({ ...JSON.parse(list.dataset.many), value }, list);
  }

  async function upload(files, largest) {
    page.ariaBusy = "true";
    for (const file of files.filter(({ size }) => size <= largest)) {
      for (let start = 0; start === 0 || start < file.size; start += UPLOAD_PIECE) {
        const piece = await file.slice(start, start + UPLOAD_PIECE).arrayBuffer();
        model.send({ upload: file.name, start }, undefined, [piece]);
      }
    }
    send({ do: "uploaded", sizes: Object.fromEntries(files.map(({ name, size }) => [name, size])) });
  }

  on("input", ({ target }) => {
    target.isBeingTyped = true;
    if (target.matches("[data-search]")) narrow(target);
  });

  on("change", ({ target }) => {
    target.isBeingTyped = false;
    if (target.dataset.do) send({ ...JSON.parse(target.dataset.do), value: target.value }, target);
    else if (target.type === "checkbox") sendTicks(target.closest("[data-many]"));
  });

  on("keydown", ({ key, target }) => {
    const list = target.closest("[data-many]");
    if (key !== "Escape" || !list) return;
    list.open = false;
    list.querySelector("summary").focus();
  });

  function holdCopy(event) {
    if (!request || !event.target.closest("[data-copy]")) return;
    event.stopPropagation();
    pendingCopy = event.target.closest("button");
  }
  box.addEventListener("click", holdCopy, { signal, capture: true });

  on("click", ({ target, detail }) => {
    const button = target.closest("button");
    // The second half of a double click would land on whatever the first has put there.
    if (detail > 1 && !button?.matches(".wb-repeats")) return;
    const list = target.closest("[data-many]");
    for (const other of page.querySelectorAll("[data-many][open]")) other.open = other === list;
    if (button?.dataset.tick) {
      for (const tick of list.querySelectorAll("label:not([hidden]) input")) {
        tick.checked = button.dataset.tick === "all";
      }
      sendTicks(list);
    } else if (button?.dataset.upload) {
      picker.accept = button.dataset.upload;
      picker.value = "";
      picker.onchange = () =>
        picker.files.length && upload([...picker.files], Number(button.dataset.largest));
      picker.click();
    } else if (button?.dataset.do) {
      const action = JSON.parse(button.dataset.do);
      if (action.do === "add") for (const card of page.querySelectorAll("details.wb-card")) card.open = false;
      if (action.do === "tab") page.querySelector("nav").scrollIntoView({ block: "nearest" });
      send(action, button);
    }
  });

  // A request that was under way when the connection broke may never be answered.
  on("reconnect", () => {
    request = null;
    send({ do: "look" });
  });

  // Several cells may show the same analyses, so this one catches up when it comes back into view.
  let wasAway = false;
  const watcher = new IntersectionObserver((entries) => {
    const isInView = entries.at(-1).isIntersecting;
    if (isInView && wasAway && !box.disabled) send({ do: "refresh" });
    wasAway = !isInView;
  });
  watcher.observe(box);

  const save = (file, [content]) => file.request === request && download(file.name, new Blob([content]));
  model.on("change:page", show);
  model.on("msg:custom", save);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    model.off("change:page", show);
    model.off("msg:custom", save);
  });
  show();
}

function ancestors(node) {
  return node ? [node, ...ancestors(node.parentElement)] : [];
}

function narrow(search) {
  const wanted = search.value.trim().toLowerCase();
  for (const label of search.closest("[data-many]").querySelectorAll("label")) {
    label.hidden = !label.textContent.toLowerCase().includes(wanted);
  }
}

export default { render };
