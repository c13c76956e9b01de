/** The parts of a screen that can take the focus from a control inside them. */
const PLACES = '[role=article], section, main'

/**
 * Keeps the keyboard's place when the control that it is on goes or moves, as Reject does with its card. The focus goes
 * to the nearest part of the screen that is left, never to another button, which the next key would press.
 */
export function keepFocus(): void {
  /** The control that had the focus last, outside any sheet, and then the places around it, from the inside out. */
  let trail: HTMLElement[] = []
  let focused: HTMLElement | undefined

  function note({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement)) return
    focused = target
    if (!target.closest('main')) return
    trail = []
    for (let one: HTMLElement | null | undefined = target; one; one = one.parentElement?.closest<HTMLElement>(PLACES))
      trail.push(one)
  }

  function restore(): void {
    if (document.activeElement !== document.body || document.querySelector('[role=dialog]')) return
    const place = trail.find((one) => one.isConnected)
    if (place?.matches(PLACES)) place.tabIndex = -1
    place?.focus({ preventScroll: true })
  }

  addEventListener('focusin', note)
  new MutationObserver((changes) => {
    const isGone = changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(focused ?? null)))
    // A sheet that closes gives the focus back by itself if it can, so that goes first.
    if (isGone) setTimeout(restore)
  }).observe(document.body, { childList: true, subtree: true })
}
