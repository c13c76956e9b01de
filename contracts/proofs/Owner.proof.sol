// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AnyVault} from "./AnyVault.sol";
import {vm} from "./World.sol";

contract OwnerProof is AnyVault {
    /// @notice The owner can withdraw in any state. `StepProof` shows that nobody else changes the owner or the nonce.
    function check_ownerWithdraws(address to, uint256 amount) public {
        vm.assume(to != address(0) && to != address(token) && to != address(VAULT));
        vm.assume(VAULT.nonce() != type(uint40).max);
        token.oblige();
        vm.prank(address(owner));
        (bool ok,) = address(VAULT).call(abi.encodeCall(VAULT.withdraw, (address(token), to, amount)));
        assert(ok && token.sent() == amount && token.lastPayee() == to);
    }

    /// @notice `StepProof` takes the owner's signature from its wallet (ERC-1271). Without that, only its key will do.
    function check_onlyOwnersKeySigns(address to, uint256 amount, uint256 deadline, bytes32 r, bytes32 s, uint8 v)
        public
    {
        vm.assume(!owner.signs());
        bytes32 digest = _withdrawal(to, amount, deadline);
        step(abi.encodeCall(VAULT.withdrawSigned, (address(token), to, amount, deadline, abi.encodePacked(r, s, v))));
        assert(ecrecover(digest, v, r, s) == address(owner));
    }

    function _withdrawal(address to, uint256 amount, uint256 deadline) private view returns (bytes32) {
        bytes32 domain = keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
                keccak256("Bursar Vault"),
                keccak256("1"),
                block.chainid,
                VAULT
            )
        );
        bytes32 form = keccak256("Withdraw(address token,address to,uint256 amount,uint256 nonce,uint256 deadline)");
        bytes32 message = keccak256(abi.encode(form, token, to, amount, VAULT.nonce(), deadline));
        return keccak256(abi.encodePacked(hex"1901", domain, message));
    }
}
