import { useMutation } from '@tanstack/react-query'
import { Droplets } from 'lucide-react'
import type { ReactElement } from 'react'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { useClearProblem } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { toast } from '../../ui/toast.tsx'

/** Gives the owner's wallet test USDC and ETH, on a server that has a faucet. */
export function Faucet(): ReactElement | null {
  const { api, config } = useAccount()
  const clearProblem = useClearProblem()
  const faucet = useMutation({
    mutationFn: () => api.post('/v1/demo/faucet'),
    onSuccess() {
      clearProblem()
      toast('Test USDC and ETH are in your wallet')
    },
  })
  if (!config.faucet) return null
  return (
    <>
      <Button variant="soft" icon={Droplets} busy={faucet.isPending} onClick={() => faucet.mutate()}>
        Get test USDC and ETH
      </Button>
      <Problem error={faucet.error} />
    </>
  )
}
