import { Brain, Plus, SearchX } from 'lucide-react'
import type { ReactElement } from 'react'
import { usePages } from '../../api/queries.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Columns, Screen } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { Controls } from './controls.tsx'
import { type Item, ItemSheet } from './item-sheet.tsx'
import { Items } from './items.tsx'

export default function MemoryScreen(): ReactElement {
  const field = useText()
  const search = field.value
  // The reply is never paged. `usePages` is used because it keeps the last results in view while a search loads.
  const query = usePages('/v1/memory', { query: { search }, hot: !search })
  const [open, setOpen, close] = useOpenSheet<Item>()
  const add = (
    <Button size="sm" variant="soft" icon={Plus} onClick={() => setOpen({})}>
      Add
    </Button>
  )
  const none = search ? (
    <Empty icon={SearchX} title="Nothing fits">
      Try fewer words, or just the start of one.
    </Empty>
  ) : (
    <Empty icon={Brain} title="Nothing remembered yet" action={<LinkButton to="/chat">Open the chat</LinkButton>}>
      Tell Bursar your name, what you are saving for, or a habit that it should watch for.
    </Empty>
  )
  return (
    <Screen title="Memory" actions={add}>
      <Columns>
        <div className="flex min-w-0 flex-col gap-3">
          <TextField hideLabel label="Search memory" placeholder="Search" type="search" maxLength={100} field={field} />
          <Loaded query={query}>
            {(items) => (items.length > 0 ? <Items items={items} onOpen={setOpen} /> : none)}
          </Loaded>
        </div>
        <Controls />
      </Columns>
      {open && <ItemSheet item={open} onClose={close} />}
    </Screen>
  )
}
