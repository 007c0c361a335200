/** The methods of a job's class that make an object and run its `perform`, in Active Job and Sidekiq. */
export const JOB_STARTERS = ["perform_later", "perform_now", "perform_async", "perform_in", "perform_at"];
