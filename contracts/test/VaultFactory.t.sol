// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Signatures} from "../src/Signatures.sol";
import {Vault} from "../src/Vault.sol";
import {VaultFactory} from "../src/VaultFactory.sol";
import {Fixture, START} from "./Fixture.sol";
import {expectError, vm} from "./Test.sol";

contract VaultFactoryTest is Fixture {
    function test_createVault_belongsToCaller(address caller) public {
        if (caller == owner) return;
        vm.assertEq(factory.vaultOf(caller), address(0));
        vm.prank(caller);
        address made = factory.createVault(agent, token, 1, 2, START + 1);
        vm.assertEq(factory.vaultOf(caller), made);
        vm.assertEq(Vault(made).owner(), caller);
        vm.assertEq(Vault(made).grants()[0].agent, agent);
    }

    function test_createVault_makesNoMandate_withoutAgent() public {
        vm.assertEq(Vault(factory.createVault(address(0), token, 0, 0, 0)).grants().length, 0);
    }

    function test_createVault_reverts_secondTime() public {
        vm.expectRevert(abi.encodeWithSelector(VaultFactory.VaultExists.selector, vault));
        vm.prank(owner);
        factory.createVault(stranger, token, 1, 1, START + 1);
    }

    function test_initialize_reverts_forAnyoneButFactory() public {
        Vault[2] memory targets = [vault, Vault(factory.implementation())];
        for (uint256 i; i < targets.length; ++i) {
            expectError(Vault.NotFactory.selector);
            vm.prank(owner);
            targets[i].initialize(stranger, stranger, token, 1, 1, START + 1);
        }
    }

    function test_createVaultSigned_bindsAgentFactoryAndDeadline() public {
        VaultFactory fresh = newFactory();
        bytes32 form = keccak256(
            "CreateVault(address owner,address agent,address token,uint256 perPayment,uint256 perDay,uint256 expiry,uint256 deadline)"
        );
        bytes memory signature = sign(address(fresh), abi.encode(form, owner, agent, token, 1, 2, START + 9, START));

        expectError(Signatures.InvalidSignature.selector);
        fresh.createVaultSigned(owner, stranger, token, 1, 2, START + 9, START, signature);
        expectError(Signatures.InvalidSignature.selector);
        factory.createVaultSigned(owner, agent, token, 1, 2, START + 9, START, signature);
        vm.warp(START + 1);
        expectError(Signatures.SignatureExpired.selector);
        fresh.createVaultSigned(owner, agent, token, 1, 2, START + 9, START, signature);

        vm.warp(START);
        vm.assertEq(
            Vault(fresh.createVaultSigned(owner, agent, token, 1, 2, START + 9, START, signature)).owner(), owner
        );
    }
}
