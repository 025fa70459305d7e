type Child = Node | string;

/** Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = make("button", "", ...children);
  made.addEventListener("click", (event) => {
    // Otherwise the space bar would click it again in the middle of a fight.
    if (event.detail > 0) made.blur();
    onClick();
  });
  // A browser makes no click of a tap while another finger is down, such as the one that walks.
  made.addEventListener("pointerup", (event) => event.pointerType === "touch" && !event.isPrimary && onClick());
  return made;
}

/** After a choice by the pointer it gives up the focus, so that the keys are the page's again. */
export function select(ariaLabel: string, onChange: (value: number) => void = () => undefined): HTMLSelectElement {
  const made = Object.assign(make("select"), { ariaLabel });
  let isByPointer = false;
  made.addEventListener("pointerdown", () => (isByPointer = true));
  made.addEventListener("blur", () => (isByPointer = false));
  made.addEventListener("change", () => {
    if (isByPointer) made.blur();
    onChange(Number(made.value));
  });
  return made;
}

export function tinted<Tinted extends HTMLElement>(element: Tinted, colour: string): Tinted {
  element.style.setProperty("--tint", colour);
  return element;
}

export function setShare(element: HTMLElement, share: number): void {
  element.style.setProperty("--share", `${Math.round(1000 * Math.max(0, Math.min(1, share))) / 10}%`);
}

export function bar(text: string, share: number, colour: string): HTMLElement {
  const made = tinted(make("div", "bar", text), colour);
  setShare(made, share);
  return made;
}

export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function tableRow(cells: (string | number)[], tag: "td" | "th" = "td"): HTMLTableRowElement {
  return make("tr", "", ...cells.map((cell) => make(tag, "", String(cell))));
}

/** An id as a player should see it. */
export function inWords(id: string): string {
  return id.replaceAll("_", " ");
}
