/** What a thread does for one student. */
import { type Feedback, feedbackOn, type Task } from '../../classroom/feedback.js';
import { withinSeconds } from '../stopwatch.js';

/** The student's row, and their page if one is wanted. */
export function answerStudent(task: Task): Promise<Feedback> {
  return feedbackOn(task, (check) => withinSeconds(task.seconds, check, task.share));
}
