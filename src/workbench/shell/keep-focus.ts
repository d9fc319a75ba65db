const TABBABLE =
  ':is(button, a[href], input, select, textarea, summary, [tabindex]):not(:disabled, [hidden], [tabindex="-1"])';

/** An element, as its position in its parent. */
interface Place {
  parent: Element;
  index: number;
}

/** Those of an element and of its ancestors, from the inside out. */
function placesOf(element: Element): Place[] {
  const parent = element.parentElement;
  return parent ? [{ parent, index: [...parent.children].indexOf(element) }, ...placesOf(parent)] : [];
}

function tabbablesIn(elements: Element[]): Element[] {
  return elements.flatMap((each) => (each.matches(TABBABLE) ? [each] : [...each.querySelectorAll(TABBABLE)]));
}

/** What now stands in the place or after it, or else before it. */
function successorAt({ parent, index }: Place): Element | undefined {
  if (!parent.isConnected) return undefined;
  const children = [...parent.children];
  return tabbablesIn(children.slice(index)).at(0) ?? tabbablesIn(children.slice(0, index)).at(-1);
}

/** A ref for a pane. When the control that has the keyboard's focus goes away, its neighbour gets it. */
export function keepFocusIn(pane: HTMLElement | null): (() => void) | undefined {
  if (!pane) return undefined;
  let held: { element: HTMLElement; places: Place[] } | undefined;
  let isByKeyboard = false;
  function hold({ target }: Event): void {
    const element = target as HTMLElement;
    held = isByKeyboard && pane!.contains(element) ? { element, places: placesOf(element) } : undefined;
  }
  function follow(event: Event): void {
    isByKeyboard = event.type === 'keydown';
    hold(event);
  }

  const changes = new MutationObserver(() => {
    if (!held || document.activeElement !== document.body || !document.hasFocus()) return;
    // One that is only disabled gets the focus back when it is enabled.
    const heir = held.element.isConnected ? held.element : held.places.map(successorAt).find(Boolean);
    (heir as HTMLElement | undefined)?.focus();
  });
  changes.observe(pane, { childList: true, subtree: true, attributeFilter: ['disabled'] });

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener('keydown', follow, options);
  addEventListener('pointerdown', follow, options);
  addEventListener('focusin', hold, options);
  return () => {
    changes.disconnect();
    listening.abort();
  };
}
