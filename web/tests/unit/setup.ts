// The unit tests run the page's state without a browser, against an engine that each test scripts.
import { beforeEach, vi } from "vitest";
import { notices } from "../../src/core/notices";
import { forgetJobs } from "./engine";

vi.mock("../../src/engine", () => import("./engine"));
vi.mock("idb-keyval", () => import("./database"));

beforeEach(() => {
  vi.useFakeTimers();
  vi.clearAllTimers();
  notices.value = [];
  forgetJobs();
});
