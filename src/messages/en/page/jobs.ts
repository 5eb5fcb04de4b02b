const KINDS = { reminder: "Reminder", prompt: "Prompt", flow: "Flow", work: "Work" };

/** Unattended work, reminders, the pool and the form for a new job. */
export const jobs = {
  /** The name of a value that the API gives, such as a job's status or the label of a fact. */
  nameOf: (value: string) => value,
  whileAway: "While you were away",
  nothingRan: "Nothing ran unattended in the last seven days.",
  dueNext: "Due next",
  nothingDue: "Nothing is scheduled.",
  restInReport: '"deskhand report --week" has the rest.',
  cancel: "Cancel",
  cancelJob: (id: string) => `Cancel ${id}`,
  cancelled: (id: string) => `Cancelled ${id}.`,
  reminderFor: (when: string) => `Reminder for ${when}`,
  dismiss: "Dismiss",

  newJob: "New job",
  kind: "Kind",
  kindName: (kind: keyof typeof KINDS) => KINDS[kind],
  remindMe: "Remind me to",
  flowHint: "Its name or file",
  parameters: "Parameters",
  parametersHint: "name=value, one on each line",
  when: "When",
  whenHint: "now, in 90m, 23:00, 0 2 * * *",
  queue: "Queue of the pool",
  queueHint: "None: run it on this PC",
  setupCommand: "Setup",
  checkCommand: "Check",
  parallel: "Tasks at once",
  allow: "What it may do beyond reading",
  allowHint: "One rule on each line, such as write",
  addJob: "Add job",
  addedJob: (id: string, when: string) => `Added ${id}, due at ${when}.`,

  jobs: "Jobs",
  noPoolJobs: "A job that is added with a queue shows here, from any PC.",
  restInList: '"deskhand job list --queue NAME" has the rest.',
  queues: "Queues",
  poolAt: (name: string) => `at ${name}`,
  noQueues: '"deskhand worker --queue NAME" starts a worker.',
  jobCount: (count: number, status: string) => `${count.toLocaleString()} ${status}`,
  workerMay: (rules: string[]) => `(may ${rules.join(", ")})`,
  noWorker: "No worker takes its jobs.",
  details: "Details",
  detailsOf: (id: string) => `Details of ${id}`,
  rows: (counts: Record<string, number>) => {
    const parts = Object.entries(counts).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
    return `Rows: ${parts.join(", ") || "none"}.`;
  },
  addedOn: "Added on",
};
