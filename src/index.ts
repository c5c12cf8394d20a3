/** The public library. Everything exported here keeps working in later releases. */
export type { Television } from './television/television.js';
