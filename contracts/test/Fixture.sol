// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {TestUSDC} from "../dev/TestUSDC.sol";
import {Approval} from "../src/Approvals.sol";
import {Snapshot} from "../src/Status.sol";
import {Vault} from "../src/Vault.sol";
import {VaultFactory} from "../src/VaultFactory.sol";
import {Spend} from "../src/Window.sol";
import {time, vm} from "./Test.sol";

uint256 constant USDC = 1e6;
/// @dev On the hour.
uint256 constant START = 1_800_000_000;
uint256 constant OWNER_KEY = 0xa11ce;

/// @dev A vault with 10,000 USDC, whose agent may pay 500 at once and 1,000 a day for 90 days.
abstract contract Fixture {
    address internal owner = vm.addr(OWNER_KEY);
    address internal agent = address(0xa9e47);
    address internal payee = address(0xb0b);
    address internal stranger = address(0x57a);
    TestUSDC internal usdc;
    address internal token;
    VaultFactory internal factory;
    Vault internal vault;
    uint256 private _ids;

    function setUp() public virtual {
        vm.warp(START);
        usdc = TestUSDC(vm.deployCode("TestUSDC.sol:TestUSDC"));
        token = address(usdc);
        factory = newFactory();
        vm.prank(owner);
        vault = Vault(factory.createVault(agent, token, 500 * USDC, 1000 * USDC, START + 90 days));
        usdc.mint(address(vault), 10_000 * USDC);
    }

    function newFactory() internal virtual returns (VaultFactory) {
        return VaultFactory(vm.deployCode("VaultFactory.sol:VaultFactory"));
    }

    function newId() internal returns (bytes32) {
        return keccak256(abi.encode(++_ids));
    }

    function pay(uint256 amount) internal {
        vm.prank(agent);
        vault.pay(newId(), token, payee, amount);
    }

    function pause() internal {
        vm.prank(owner);
        vault.pause();
    }

    function setMandate(address holder, uint256 perDay, bool allowlistOnly) internal {
        vm.prank(owner);
        vault.setMandate(holder, token, 500 * USDC, perDay, START + 90 days, allowlistOnly);
    }

    function revoke(address holder) internal {
        vm.prank(owner);
        vault.revokeMandate(holder, token);
    }

    function setAllowed(address account, bool allowed) internal {
        address[] memory payees = new address[](1);
        payees[0] = account;
        vm.prank(owner);
        vault.setAllowed(payees, allowed);
    }

    function snapshot() internal view returns (Snapshot memory) {
        return vault.status(agent, token, new bytes32[](0));
    }

    function spent() internal view returns (uint256 total) {
        Spend[] memory window = snapshot().window;
        for (uint256 i; i < window.length; ++i) {
            total += window[i].amount;
        }
    }

    /// @dev One payment, due now and valid for an hour.
    function approvalOf(uint256 amount) internal returns (Approval memory) {
        uint48[] memory dueTimes = new uint48[](1);
        dueTimes[0] = uint48(time());
        return Approval(newId(), token, payee, amount, dueTimes, 1 hours, false, vault.epoch());
    }

    function sign(Approval memory a) internal view returns (bytes memory) {
        bytes32 typeHash = keccak256(
            "Approval(bytes32 id,address token,address payee,uint256 amount,uint48[] dueTimes,uint48 validFor,bool series,uint48 epoch)"
        );
        bytes32 dueTimes = keccak256(abi.encodePacked(a.dueTimes));
        return sign(
            address(vault),
            abi.encode(typeHash, a.id, a.token, a.payee, a.amount, dueTimes, a.validFor, a.series, a.epoch)
        );
    }

    function sign(address verifier, bytes memory message) internal view returns (bytes memory) {
        bytes32 domain = keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
                keccak256("Bursar Vault"),
                keccak256("1"),
                block.chainid,
                verifier
            )
        );
        (uint8 v, bytes32 r, bytes32 s) =
            vm.sign(OWNER_KEY, keccak256(abi.encodePacked(hex"1901", domain, keccak256(message))));
        return abi.encodePacked(r, s, v);
    }
}
