import { Component, type ReactNode } from 'react'
import { Failed } from '../ui/states.tsx'

/** An error boundary. If a screen throws, the navigation stays, so the vault's controls can still be reached. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children
    return (
      <div className="p-4">
        <Failed error={this.state.error} retry={() => location.reload()} />
      </div>
    )
  }
}
