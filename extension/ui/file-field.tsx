import { FileUp } from 'lucide-react'
import type { ReactElement } from 'react'

type FileFieldProps = {
  /** For screen readers. */
  label: string
  accept: string
  /** The name of the file that was chosen last. */
  name: string | undefined
  onChoose: (file: File) => void
}

/** A place to choose or drop one file. */
export function FileField({ label, accept, name, onChoose }: FileFieldProps): ReactElement {
  return (
    <label
      className={`relative flex items-center justify-center gap-2 rounded-2xl border border-edge border-dashed px-4 font-semibold text-accent outline-accent hover:bg-accent-soft has-focus-visible:outline-2 ${name ? 'py-2.5' : 'py-10'}`}
    >
      <FileUp />
      <span className="truncate">{name ?? 'Choose or drop a file'}</span>
      <input
        type="file"
        accept={accept}
        aria-label={label}
        className="absolute inset-0 cursor-pointer opacity-0"
        onChange={({ target }) => {
          if (target.files?.[0]) onChoose(target.files[0])
          // Clear the input, so that the same file can be chosen again after it is corrected.
          target.value = ''
        }}
      />
    </label>
  )
}
