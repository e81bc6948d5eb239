import script from "worker.txt";
import type { Renderer } from "./renderer";

// A page that is opened from a file may start a worker only from its own text.
const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** A Renderer in a worker of its own. */
export class Remote {
  private readonly worker = new Worker(address);
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(failure: Error): void }>();
  private calls = 0;

  constructor() {
    this.worker.onmessage = ({ data: { id, result, failure } }) => {
      const caller = this.waiting.get(id);
      this.waiting.delete(id);
      failure === undefined ? caller?.resolve(result as never) : caller?.reject(new Error(failure));
    };
    this.worker.onerror = ({ message }) => this.waiting.forEach(({ reject }) => reject(new Error(message ?? "its worker did not start")));
  }

  call<Method extends keyof Renderer>(method: Method, ...values: Parameters<Renderer[Method]>): Promise<Awaited<ReturnType<Renderer[Method]>>> {
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.calls, { resolve, reject });
      this.worker.postMessage({ id: this.calls, method, values });
    });
  }

  close(): void {
    this.worker.terminate();
  }
}
