// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Signatures} from "../src/Signatures.sol";
import {Fixture, START} from "./Fixture.sol";
import {expectError, skip, vm} from "./Test.sol";

/// @dev What all forms share. shared/typed-data/vault.test.ts submits each one as a wallet signs it.
contract SignedFormsTest is Fixture {
    bytes32 private constant WITHDRAW =
        keccak256("Withdraw(address token,address to,uint256 amount,uint256 nonce,uint256 deadline)");

    function test_form_actsOnce_fromAnyone(address submitter) public {
        bytes memory signature = sign(address(vault), abi.encode(WITHDRAW, token, payee, 5, 0, START));
        vm.prank(submitter);
        vault.withdrawSigned(token, payee, 5, START, signature);
        vm.assertEq(usdc.balanceOf(payee), 5);
        expectError(Signatures.InvalidSignature.selector);
        vault.withdrawSigned(token, payee, 5, START, signature);
    }

    function test_form_reverts_whenAlteredOrLate() public {
        bytes memory signature = sign(address(vault), abi.encode(WITHDRAW, token, payee, 5, 0, START));
        expectError(Signatures.InvalidSignature.selector);
        vault.withdrawSigned(token, stranger, 5, START, signature);
        skip(1);
        expectError(Signatures.SignatureExpired.selector);
        vault.withdrawSigned(token, payee, 5, START, signature);
        expectError(Signatures.InvalidSignature.selector);
        vault.withdrawSigned(token, payee, 5, START + 1, signature);
    }

    function test_form_reverts_withArbitrarySignature(bytes calldata signature) public {
        expectError(Signatures.InvalidSignature.selector);
        vault.withdrawSigned(token, stranger, 5, START, signature);
    }

    function test_form_cannotUndoOwnersLaterPause() public {
        bytes memory signature =
            sign(address(vault), abi.encode(keccak256("Unpause(uint256 nonce,uint256 deadline)"), 0, START));
        pause();
        expectError(Signatures.InvalidSignature.selector);
        vault.unpauseSigned(START, signature);
    }
}
