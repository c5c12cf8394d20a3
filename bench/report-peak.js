/** Loaded ahead of a measured process, to leave its peak memory, in kilobytes, in a file. */
import { writeFileSync } from 'node:fs';

process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)));
