/** Loaded ahead of a measured process, to leave its peak memory in kilobytes, and its processor time in seconds, in a file. */
import { writeFileSync } from 'node:fs';

process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  writeFileSync(process.env.PEAK_FILE, `${maxRSS} ${(userCPUTime + systemCPUTime) / 1e6}`);
});
