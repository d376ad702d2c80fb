// Pans and zooms each map. Without this script a map shows its whole day.
const LEAST_ZOOM = 0.4, CLOSEST_SCALE = 4, KEY_STEP = 60;

function roundLength(metres) {
  const power = 10 ** Math.floor(Math.log10(metres));
  return [5, 2, 1].map((step) => step * power).find((length) => length <= metres);
}

function enliven(frame) {
  const svg = frame.querySelector("svg"), world = svg.querySelector(".world");
  const controls = frame.querySelector(".controls"), bar = svg.querySelector(".bar-of-scale");
  const { width, height } = svg.viewBox.baseVal, scale = Number(svg.dataset.scale);
  const middle = { x: width / 2, y: height / 2 }, fingers = new Map();
  let zoom = 1, left = 0, top = 0;

  function show() {
    world.setAttribute("transform", `translate(${left} ${top}) scale(${zoom})`);
    svg.style.setProperty("--zoom", zoom);
    svg.dataset.level = [8, 4, 2].find((level) => zoom >= level * 0.95) ?? 1;
    const metres = roundLength(width / 4 / scale / zoom);
    bar.querySelector("path").setAttribute("d", `M0-5V0H${metres * scale * zoom}V-5`);
    bar.querySelector("text").textContent = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
  }

  function move(across, down, factor = 1, about = middle) {
    const next = Math.min(Math.max(zoom * factor, LEAST_ZOOM), Math.max(2, CLOSEST_SCALE / scale));
    left = about.x - ((about.x - left) * next) / zoom + across;
    top = about.y - ((about.y - top) * next) / zoom + down;
    zoom = next;
    show();
  }

  function reset() {
    [zoom, left, top] = [1, 0, 0];
    show();
  }

  const onMap = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  function grip() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    fingers.set(event.pointerId, onMap(event));
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, onMap(event));
    const after = grip();
    move(after.x - before.x, after.y - before.y, after.span / before.span, before);
  });
  for (const end of ["pointerup", "pointercancel"]) svg.addEventListener(end, (event) => fingers.delete(event.pointerId));
  svg.addEventListener("dblclick", (event) => move(0, 0, 2, onMap(event)));
  // The wheel scrolls the page until the map is clicked, and so does a finger until the map is zoomed.
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && !frame.contains(document.activeElement)) return;
    event.preventDefault();
    move(0, 0, 2 ** Math.max(-0.5, Math.min(0.5, -event.deltaY / (event.deltaMode ? 6 : 150))), onMap(event));
  }, { passive: false });
  svg.addEventListener("touchmove", (event) => {
    if (event.cancelable && (zoom !== 1 || event.touches.length > 1)) event.preventDefault();
  }, { passive: false });
  svg.addEventListener("keydown", (event) => {
    const step = {
      ArrowLeft: [KEY_STEP, 0], ArrowRight: [-KEY_STEP, 0], ArrowUp: [0, KEY_STEP], ArrowDown: [0, -KEY_STEP],
      "+": [0, 0, 2], "=": [0, 0, 2], "-": [0, 0, 0.5],
    }[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(...step);
  });
  for (const button of controls.children) {
    button.addEventListener("click", () => (button.dataset.by ? move(0, 0, Number(button.dataset.by)) : reset()));
  }
  addEventListener("beforeprint", reset);
  svg.tabIndex = 0;
  frame.classList.add("live");
  controls.hidden = false;
}

document.querySelectorAll(".map").forEach(enliven);
