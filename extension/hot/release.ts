import { version } from '../../package.json'

/** Stored with each cached reply. Replies cached by another release may have another shape, so they are not shown. */
export const RELEASE: string = version
