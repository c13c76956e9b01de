import { browser } from 'wxt/browser'
import { openPanel } from '../../features/toolbar/panel.ts'

const { id = browser.windows.WINDOW_ID_CURRENT } = await browser.windows.getCurrent()
document.querySelector('button')?.addEventListener('click', () => openPanel(id))
