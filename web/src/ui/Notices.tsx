import { X } from "lucide-preact";
import { dismiss, notices } from "../core/notices";
import { Button } from "./controls";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class={`notice ${notice.kind}`} role={notice.kind === "error" ? "alert" : undefined}>
          <p>{notice.text}</p>
          <Button look="icon" icon={X} onClick={() => dismiss(notice)}>
            Dismiss
          </Button>
        </div>
      ))}
    </div>
  );
}
