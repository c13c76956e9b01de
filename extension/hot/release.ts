import { version } from '../../package.json'

/** Stored with each cached reply. Another release may have written it in another shape, so only its own are shown. */
export const RELEASE: string = version
