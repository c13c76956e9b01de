import type { ReactElement } from 'react'
import { parseServer, requestHost } from '../../api/server.ts'
import * as Stored from '../../hot/stored.ts'
import { TextField, useField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { fetchConfig, PinError } from '../../wallet/pins.ts'
import { signOut } from './sign-out.ts'

export function ServerSheet({ current, onClose }: { current: string; onClose: () => void }): ReactElement {
  const address = useField(parseServer, current)
  async function connect(): Promise<void> {
    const server = address.read()
    await requestHost(server)
    // The sign-in screen explains a changed server.
    await fetchConfig(server).catch((error) => error instanceof PinError || Promise.reject(error))
    await Stored.set({ server })
    const login = await Stored.get('login')
    if (login && login.server !== server) await signOut(login)
    onClose()
  }
  return (
    <Sheet
      title="Use another server"
      description="Your browser will ask to let Bursar reach that one host. You then sign in there."
      onClose={onClose}
    >
      <Form submit="Connect" onSubmit={connect}>
        <TextField
          label="Server address"
          field={address}
          inputMode="url"
          spellCheck={false}
          hint="HTTPS, or localhost."
        />
      </Form>
    </Sheet>
  )
}
