// ONNX Runtime Web has one stack for all its sessions, so calls into it must not overlap.

const busyLimitMs = 12;

let last: Promise<unknown> = Promise.resolve();
let busyMs = 0;

// A message, because timers are throttled in hidden tabs.
function letEventsIn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** First come, first served. A long run of turns pauses for input, painting, messages and aborts. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = last.then(async () => {
    if (busyMs > busyLimitMs) {
      busyMs = 0;
      await letEventsIn();
    }
    const start = performance.now();
    const outcome = await work();
    busyMs += performance.now() - start;
    return outcome;
  });
  last = turn.then(ignore, ignore);
  return turn;
}

function ignore(): void {}
