import { type Address, type Hex, hexToBytes, keccak256, pad } from 'viem'
import { contractCode } from './generated/abi.ts'

type Name = keyof typeof contractCode

/**
 * Whether deployed code is that of a vault's implementation or of a factory, made with these addresses. They are part
 * of the check because a version 1 vault's `FACTORY` can give it to another owner.
 *
 * @example isCodeOf('Vault2', await client.getCode({ address: implementation }), { FACTORY: factory })
 */
export function isCodeOf<N extends Name>(
  name: N,
  code: Hex | undefined,
  addresses: Record<keyof (typeof contractCode)[N]['immutables'], Address>,
): boolean {
  const { codeHash, immutables } = contractCode[name]
  const bytes = hexToBytes(code ?? '0x')
  for (const [immutable, offsets] of Object.entries<readonly number[]>(immutables)) {
    const word = pad(hexToBytes(addresses[immutable as keyof typeof addresses]))
    for (const offset of offsets) {
      if (word.some((byte, i) => bytes[offset + i] !== byte)) return false
      bytes.fill(0, offset, offset + word.length)
    }
  }
  return keccak256(bytes) === codeHash
}
