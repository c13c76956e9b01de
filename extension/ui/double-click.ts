/** The longest gap between the two clicks of a double click, as operating systems have it by default. */
const DOUBLE_CLICK = 500

/** How far, in pixels, a hand drifts between them. */
const DRIFT = 8

const PRESSABLE = 'button, a[href], [role=switch]'

/**
 * Makes a double click, or a held Enter key, press once. The first click may slide the next card's button under the
 * pointer, so for a moment that spot is covered. Moving away, scrolling or typing uncovers it.
 */
export function guardAgainstDoubleClicks(): void {
  const cover = document.createElement('div')
  cover.style.cssText = `position:fixed;z-index:100;cursor:pointer;width:${2 * DRIFT}px;height:${2 * DRIFT}px`
  let lifetime: Animation | undefined
  const uncover = (): void => cover.remove()

  function coverSpot({ target, detail, clientX, clientY }: MouseEvent): void {
    // A click that comes from the keyboard has no count.
    if (detail === 0 || !(target instanceof Element) || !target.closest(PRESSABLE)) return
    Object.assign(cover.style, { left: `${clientX - DRIFT}px`, top: `${clientY - DRIFT}px` })
    document.documentElement.append(cover)
    lifetime?.cancel()
    lifetime = cover.animate(null, DOUBLE_CLICK)
    lifetime.onfinish = uncover
  }

  /** A press on the cover must not move the focus, or count as a press outside a sheet. */
  function absorb(event: Event): void {
    if (event.target !== cover) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  function ignoreHeldEnter(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter' && event.target instanceof Element && event.target.closest(PRESSABLE))
      event.preventDefault()
  }

  for (const type of ['pointerdown', 'mousedown', 'click']) addEventListener(type, absorb, true)
  // A switch reports its own click as the input of a hidden checkbox, which is no typing.
  addEventListener('input', ({ target }) => (target as HTMLInputElement).type === 'checkbox' || uncover(), true)
  addEventListener('wheel', uncover, { capture: true, passive: true })
  cover.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && uncover())
  addEventListener('click', coverSpot, true)
  addEventListener('keydown', ignoreHeldEnter, true)
}
