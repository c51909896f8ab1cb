// A job's answer to a question that follows from the state, such as "can this cube be solved?".
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { messageOf } from "./notices";

interface Reply<A> {
  /** The question, as JSON. */
  to: string;
  answer?: A;
  error?: string;
}

export class Lookup<Q, A> {
  /** The answer to the question as it is now, and never that to an earlier one. */
  readonly answer: ReadonlySignal<A | undefined>;
  readonly error: ReadonlySignal<string | undefined>;
  /** The last answer to any question, for looks that would otherwise flicker. */
  readonly latest = signal<A | undefined>(undefined);
  readonly #question: ReadonlySignal<Q | null>;
  readonly #key: ReadonlySignal<string>;
  readonly #reply = signal<Reply<A> | null>(null);
  readonly #ask: (question: Q, signal: AbortSignal) => Promise<A>;

  /** `question` reads signals, and gives null while there is nothing to ask. */
  constructor(question: () => Q | null, ask: (question: Q, signal: AbortSignal) => Promise<A>) {
    this.#question = computed(question);
    this.#key = computed(() => JSON.stringify(this.#question.value));
    this.#ask = ask;
    const current = computed(() => (this.#reply.value?.to === this.#key.value ? this.#reply.value : null));
    this.answer = computed(() => current.value?.answer);
    this.error = computed(() => current.value?.error);
  }

  /** Asks whenever the question has been still for a pause, until the function returned is called. */
  follow(pauseMs = 0): () => void {
    return effect(() => {
      const key = this.#key.value;
      const question = this.#question.peek();
      if (question === null || this.answer.peek() !== undefined) return undefined;
      const abort = new AbortController();
      const timer = setTimeout(() => void this.#look(key, question, abort.signal), pauseMs);
      return () => {
        clearTimeout(timer);
        abort.abort();
      };
    });
  }

  async #look(to: string, question: Q, outdated: AbortSignal): Promise<void> {
    try {
      const answer = await this.#ask(question, outdated);
      if (outdated.aborted) return;
      this.#reply.value = { to, answer };
      this.latest.value = answer;
    } catch (error) {
      if (!outdated.aborted) this.#reply.value = { to, error: messageOf(error) };
    }
  }
}
