import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactElement, ReactNode } from 'react'
import { Link } from 'wouter'

const variants = {
  primary: 'bg-accent-solid text-white hover:brightness-110',
  secondary: 'bg-sunken text-ink hover:bg-line',
  soft: 'bg-accent-soft text-accent hover:brightness-95',
  ghost: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'bg-bad-soft text-bad hover:brightness-95',
}
const sizes = { sm: 'min-h-8 gap-1.5 rounded-lg px-3 text-[13px]', md: 'min-h-11 gap-2 rounded-xl px-4' }
const base =
  'inline-flex items-center justify-center font-semibold transition active:scale-[.98] disabled:opacity-50 aria-disabled:opacity-50'

type Look = { variant?: keyof typeof variants; size?: keyof typeof sizes; icon?: LucideIcon; className?: string }

function classes({ variant = 'secondary', size = 'md', className = '' }: Look): string {
  return `${base} ${variants[variant]} ${sizes[size]} ${className}`
}

type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean }

/** While it is busy it ignores presses, but is not `disabled`: that would take the keyboard's focus away. */
export function Button({ variant, size, className, icon: Icon, busy, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      {...rest}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
      aria-disabled={busy || undefined}
      aria-busy={busy}
      className={classes({ variant, size, className })}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  )
}

type LinkButtonProps = Look & { to: string; state?: unknown; children: ReactNode }

/** A link to another screen that looks like a button. */
export function LinkButton({ to, state, children, ...look }: LinkButtonProps): ReactElement {
  return (
    <Link to={to} state={state} className={classes(look)}>
      {look.icon && <look.icon />}
      {children}
    </Link>
  )
}

type IconButtonProps = ComponentProps<'button'> & Omit<Look, 'size'> & { icon: LucideIcon; label: string }

export function IconButton(props: IconButtonProps): ReactElement {
  const { icon: Icon, label, variant = 'ghost', className = '', ...rest } = props
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...rest}
      className={`${base} size-9 shrink-0 rounded-full ${variants[variant]} ${className}`}
    >
      <Icon className="size-4.5" />
    </button>
  )
}
