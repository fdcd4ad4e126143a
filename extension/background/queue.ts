// The one queue for all tabs: drafts, then visible text, then the rest, and first come first within each.
import { type Urgency, urgencies } from "../../web/detector.ts";

interface Job {
  size: number;
  run(): Promise<void>;
  refuse(): void;
}

const capacity = 1 << 20;
const jobOverhead = 1000;

export class WorkQueue {
  readonly #lanes: Job[][] = urgencies.map(() => []);
  #size = 0;
  #running = false;

  /** When the queue is full, the newest of the least urgent jobs is refused, and its tab asks again later. */
  add<Value>(urgency: Urgency, characters: number, work: () => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const lane = this.#lanes[urgencies.indexOf(urgency)];
      const size = characters + jobOverhead;
      const refuse = (): void => reject(new Error("Barb's queue is full"));
      if (!lane || size > capacity) return refuse();

      lane.push({ size, run: () => work().then(resolve, reject), refuse });
      this.#size += size;
      while (this.#size > capacity)
        this.#leave(this.#lanes.findLast((jobs) => jobs.length > 0)?.pop())?.refuse();
      void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    const next = (): Job | undefined => this.#leave(this.#lanes.find((jobs) => jobs.length > 0)?.shift());
    for (let job = next(); job; job = next()) await job.run();
    this.#running = false;
  }

  #leave(job: Job | undefined): Job | undefined {
    this.#size -= job?.size ?? 0;
    return job;
  }
}
