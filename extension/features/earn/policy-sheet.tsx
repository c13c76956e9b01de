import { type ReactElement, useState } from 'react'
import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import type { RiskKind } from '../../../shared/kinds/risk.ts'
import type { Remembered } from '../../api/queries.ts'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useChange } from '../proposals/change.ts'
import { inputOf, type Reader, type RuleValue } from '../rules/inputs.tsx'
import { memoryOf, type Setting, settingsIn } from '../rules/settings.ts'
import { ProtocolFields, type Protocols } from './protocols.tsx'

const SETTINGS = settingsIn('Risk policy')

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null)
}

function protocolsIn(policy: Remembered<RiskKind>[]): Protocols {
  return {
    allowed: policy.find((memory) => memory.kind === 'allowedProtocols')?.value.protocols,
    blocked: policy.filter(({ kind }) => kind === 'blockedProtocol').map(({ subject }) => subject),
  }
}

function protocolChanges(old: Protocols, { allowed, blocked }: Protocols): Change[] {
  const added = blocked.filter((name) => !old.blocked.includes(name))
  const removed = old.blocked.filter((name) => !blocked.includes(name))
  const list = Kinds.change('allowedProtocols', '', allowed ? { protocols: allowed } : null)
  return [
    ...(isSame(old.allowed, allowed) ? [] : [list]),
    ...added.map((name) => Kinds.change('blockedProtocol', name, {})),
    ...removed.map((name) => Kinds.change('blockedProtocol', name, null)),
  ]
}

type PolicySheetProps = { policy: Remembered<RiskKind>[]; protocols: string[]; onClose: () => void }

export function PolicySheet({ policy, protocols: names, onClose }: PolicySheetProps): ReactElement {
  const change = useChange()
  const [readers] = useState(() => new Map<Setting, Reader | null>())
  const [protocols, setProtocols] = useState(protocolsIn(policy))
  const current = (setting: Setting): RuleValue | undefined =>
    (memoryOf(policy, setting)?.value as RuleValue | undefined) ?? setting.form.fallback

  async function submit(): Promise<void> {
    // Only what differs is sent, so that the owner signs no more than they changed.
    const changes = SETTINGS.flatMap((setting): Change[] => {
      const value = readers.get(setting)?.() ?? null
      return isSame(value, current(setting)) ? [] : [{ kind: setting.kind, subject: setting.subject, value }]
    })
    changes.push(...protocolChanges(protocolsIn(policy), protocols))
    if (changes.length > 0) await change.mutateAsync(changes).then(() => toast('Your risk policy is saved'))
    onClose()
  }
  return (
    <Sheet
      title="Risk policy"
      description="A deposit that breaks it is denied. Tightening applies at once; loosening takes your signature."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={submit}>
        <div className="grid grid-cols-2 items-start gap-3">
          {SETTINGS.map((setting) => {
            const { Control, wide } = inputOf(setting.form)
            return (
              <div key={setting.title} className={wide || setting.about ? 'col-span-2' : ''}>
                <Control
                  ref={(read) => void readers.set(setting, read)}
                  label={setting.title}
                  hint={setting.about}
                  value={current(setting)}
                  blank={setting.form.unset}
                />
              </div>
            )
          })}
        </div>
        <ProtocolFields names={names} value={protocols} onChange={setProtocols} />
      </Form>
    </Sheet>
  )
}
