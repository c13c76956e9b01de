// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ExampleMarket} from "../../dev/ExampleMarket.sol";
import {TestWallet} from "../../dev/TestWallet.sol";
import {Approval} from "../../src/Approvals.sol";
import {Payment} from "../../src/Payments.sol";
import {Snapshot} from "../../src/Status.sol";
import {Vault} from "../../src/Vault.sol";
import {AgentAccount} from "../../src/sponsored/AgentAccount.sol";
import {Mandate, Snapshot as Snapshot2, Spend} from "../../src/v2/Types.sol";
import {Vault2} from "../../src/v2/Vault2.sol";
import {VaultFactory2} from "../../src/v2/VaultFactory2.sol";
import {START, USDC} from "../Fixture.sol";
import {expectError, skip, time, vm, within} from "../Test.sol";
import {Fixture2, deployFactory2} from "./Fixture2.sol";

/// @dev `vault` is the version 1 vault until `_move`, and the new one after it.
contract MoveTest is Fixture2 {
    VaultFactory2 private _factory2;
    Vault private _old;
    ExampleMarket private _market;
    VaultFactory2.Revocation[] private _revocations;
    VaultFactory2.Withdrawal[] private _withdrawals;

    function setUp() public override {
        super.setUp();
        _old = vault;
        _factory2 = VaultFactory2(deployFactory2(address(factory)));
        _market = new ExampleMarket(usdc, "Locked", 0, 0, 30 days);
        vm.prank(owner);
        vault.listMarket(address(_market), 0.9e6, 1.1e6, 5000 * USDC);
    }

    function test_move_carriesTheWholeState(uint256 seed, bool paused) public {
        revoke(agent);
        setMandate(agent, 1000 * USDC, true);
        setAllowed(payee, true);
        setAllowed(stranger, true);
        for (uint256 i; i < 6; ++i) {
            seed = uint256(keccak256(abi.encode(seed)));
            skip(seed % 9 hours);
            pay(within(seed >> 64, 1, 100 * USDC));
            vm.prank(agent);
            vault.allocate(newId(), address(_market), 100 * USDC);
            vm.prank(agent);
            vault.authorize(newId(), token, payee, 7, 0, time() + 15 minutes);
        }
        skip((seed >> 128) % 2 * (seed >> 136) % 26 hours);
        if (paused) pause();
        Snapshot memory before = snapshot();
        _signAll();
        _move();

        before.nonce = 0;
        vm.assertEq(abi.encode(snapshot()), abi.encode(before));
        vm.assertEq(vault.owner(), owner);
        vm.assertEq(Vault2(address(vault)).predecessor(), address(_old));
        vm.assertEq(usdc.balanceOf(address(_old)) + _market.balanceOf(address(_old)) + _old.grants().length, 0);
    }

    function test_move_keepsTheCap_andEndsTheOldMandate() public {
        pay(500 * USDC);
        pay(400 * USDC);
        _signAll();
        _move();
        vm.expectRevert(abi.encodeWithSelector(Vault2.OverPerDay.selector, 101 * USDC, 100 * USDC));
        pay(101 * USDC);
        skip(25 hours);
        pay(500 * USDC);
        pay(500 * USDC);
        vault = _old;
        expectError(Vault2.NotAgent.selector);
        pay(1);
    }

    function test_move_keepsAnAgentsPause_thatCameAfterSigning() public {
        _signAll();
        vm.prank(agent);
        vault.pause();
        _move();
        expectError(Vault2.VaultPaused.selector);
        pay(1);
    }

    function test_move_carriesEveryMandate_andCountsTheirTallyOnce() public {
        vm.prank(owner);
        vault.setMandate(stranger, token, 1, 2, START + 1, true);
        pay(300 * USDC);
        skip(1);
        _signAll();
        _move();
        vm.assertEq(vault.grants().length, 2);
        (,, uint48 expiry, bool allowlistOnly,) = vault.mandates(stranger, token);
        vm.assertTrue(expiry == START + 1 && allowlistOnly);
        vm.assertEq(spent(), 300 * USDC);
    }

    function test_movedVault_refusesAnOldId_inEveryCall() public {
        Approval memory approval = approvalOf(1);
        bytes32 id = approval.id;
        vm.prank(agent);
        vault.pay(id, token, payee, 1);
        _signAll();
        _move();
        // The mandate's shortcut must stay off through these.
        pause();
        vm.prank(owner);
        vault.unpause();
        setMandate(agent, 1000 * USDC, false);

        bytes[7] memory calls = [
            abi.encodeCall(vault.pay, (id, token, payee, 1)),
            abi.encodeCall(vault.payApproved, (approval, 0, sign(approval))),
            abi.encodeCall(vault.authorize, (id, token, payee, 1, 0, START + 1)),
            abi.encodeCall(vault.authorizeApproved, (approval, 0, sign(approval), 0, START + 1)),
            abi.encodeCall(vault.allocate, (id, address(_market), USDC)),
            abi.encodeCall(vault.redeem, (id, address(_market), USDC)),
            abi.encodeCall(vault.void, (id))
        ];
        for (uint256 i; i < calls.length; ++i) {
            vm.prank(agent);
            (bool ok, bytes memory reason) = address(vault).call(calls[i]);
            vm.assertFalse(ok);
            vm.assertEq(reason, abi.encodeWithSelector(Vault2.IdUsed.selector, id));
        }
        Payment[] memory batch = new Payment[](2);
        (batch[0], batch[1]) = (Payment(id, payee, 1), Payment(newId(), payee, 10));
        vm.prank(agent);
        vault.payBatch(token, batch);
        addRow(id, payee, 1);
        addRow(newId(), payee, 100);
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 111);
        vm.assertTrue(vault.used(id));
    }

    function test_movedVault_paysTheRestOfAnOldSeries_untilItsFirstRevocation() public {
        Approval memory series = _series();
        bytes memory signature = sign(series);
        _deliver(series, 0, signature);
        _signAll();
        _move();
        expectError(Vault2.IdUsed.selector);
        _deliver(series, 0, signature);
        skip(100 days);
        _deliver(series, 1, signature);
        vm.assertEq(usdc.balanceOf(payee), 1400 * USDC);

        revoke(agent);
        vm.prank(owner);
        vault.setMandate(agent, token, 1, 1, time() + 1, false);
        expectError(Vault2.ApprovalRevoked.selector);
        _deliver(series, 2, signature);
        // Both vaults are now in epoch 1, but what is signed for the old one no longer holds here.
        series.epoch = 1;
        (vault, _old) = (_old, vault);
        signature = sign(series);
        vault = _old;
        expectError(Vault2.InvalidSignature.selector);
        _deliver(series, 2, signature);
    }

    function test_movedVault_refusesASeries_thatWasEndedBefore(bool revoked) public {
        Approval memory series = _series();
        bytes memory signature = sign(series);
        vm.prank(owner);
        if (revoked) vault.revokeMandate(agent, token);
        else vault.void(series.id);
        setMandate(agent, 1, false);
        _signAll();
        _move();
        expectError(revoked ? Vault2.ApprovalRevoked.selector : Vault2.IdUsed.selector);
        _deliver(series, 0, signature);
    }

    function test_heir_refusesAnOldApproval_thatTheOldVaultCouldStillPay() public {
        revoke(agent);
        Approval memory series = _series();
        bytes memory signature = sign(series);
        vm.prank(owner);
        vault = Vault(_factory2.createVault(agent, token, 1, 1, START + 1));
        expectError(Vault2.InvalidSignature.selector);
        _deliver(series, 0, signature);
    }

    function test_movedVault_refusesAFormSignedForTheOldOne() public {
        bytes memory signature = _signWithdrawal(token, stranger, 1, 0);
        _signAll();
        _move();
        expectError(Vault2.InvalidSignature.selector);
        vault.withdrawSigned(token, stranger, 1, time(), signature);
    }

    function test_move_reverts_whileAnyMandateStands() public {
        _signAll();
        delete _revocations;
        vm.expectRevert(abi.encodeWithSelector(VaultFactory2.OldMandateStands.selector, agent, token));
        _move();
        skip(100 days);
        expectError(VaultFactory2.OldMandateStands.selector);
        vm.prank(owner);
        _factory2.createVault(address(0), token, 0, 0, 0);
    }

    function test_move_reverts_withARevocationAlone_orAWithdrawalToElsewhere() public {
        _signAll();
        VaultFactory2.Withdrawal memory withdrawal = _withdrawals[0];
        delete _withdrawals;
        expectError(VaultFactory2.NothingToMove.selector);
        _move();
        withdrawal.signature = _signWithdrawal(token, owner, withdrawal.amount, _old.nonce() + 1);
        _withdrawals.push(withdrawal);
        expectError(Vault2.InvalidSignature.selector);
        _move();
    }

    function test_move_changesNothing_ifTheBalanceFellOrTheOwnerActed(bool ownerActed) public {
        _signAll();
        if (ownerActed) setAllowed(payee, true);
        else pay(1);
        vm.expectRevert();
        _move();
        vault = _old;
        vm.assertEq(_factory2.vaultOf(owner), address(0));
        pay(1);
        _signAll();
        _move();
        pay(1);
    }

    function test_move_givesNoMandateBack_thatTheOwnerRevokedAfterSigning() public {
        _signAll();
        revoke(agent);
        delete _revocations;
        _move();
        vm.assertEq(vault.grants().length, 0);
        vm.assertEq(vault.epoch(), 1);
    }

    function test_move_happensOnce_andLaterMoneyIsSwept() public {
        _signAll();
        _move();
        usdc.mint(address(_old), 5);
        bytes memory signature = _signWithdrawal(token, address(vault), 5, _old.nonce());
        _old.withdrawSigned(token, address(vault), 5, time(), signature);
        vm.assertEq(snapshot().balance, 10_000 * USDC + 5);
        expectError(VaultFactory2.VaultExists.selector);
        _move();
    }

    function test_move_takesAnEmptyVault_ofASmartWallet() public {
        owner = address(new TestWallet(owner));
        vm.prank(owner);
        _old = Vault(factory.createVault(agent, token, 1, 1, START + 1));
        _signAll();
        _move();
        vm.assertEq(vault.owner(), owner);
    }

    function test_sponsoredAgent_movesAndPays() public {
        AgentAccount account = AgentAccount(payable(agent));
        vm.etch(agent, vm.deployCode("AgentAccount.sol:AgentAccount").code);
        address entryPoint = address(account.entryPoint());
        _signAll();
        vm.prank(entryPoint);
        account.execute(address(_factory2), abi.encodeCall(_factory2.move, (owner, _revocations, _withdrawals)));
        vault = Vault(_factory2.vaultOf(owner));
        addRow(newId(), payee, 10);
        bytes[2] memory calls = [
            abi.encodeCall(vault.pay, (newId(), token, payee, 1)),
            abi.encodeCall(Vault2.paySheet, (sheet, rows, signSheet(address(vault))))
        ];
        for (uint256 i; i < calls.length; ++i) {
            vm.prank(entryPoint);
            account.execute(address(vault), calls[i]);
        }
        vm.assertEq(usdc.balanceOf(payee), 11);
    }

    function test_move_reverts_withNoOldVault() public {
        _signAll();
        expectError(VaultFactory2.NothingToMove.selector);
        _factory2.move(stranger, _revocations, _withdrawals);
    }

    function test_createVault_recovers_whenTheFormsWereSentOneByOne() public {
        pay(300 * USDC);
        _signAll();
        address next = _factory2.addressFor(owner);
        _old.revokeMandateSigned(agent, token, time(), _revocations[0].signature);
        _old.withdrawSigned(token, next, _withdrawals[0].amount, time(), _withdrawals[0].signature);
        vm.prank(owner);
        vault = Vault(_factory2.createVault(agent, token, 1, 1, START + 1));
        vm.assertEq(snapshot().balance, 9700 * USDC);
        vm.assertEq(spent(), 300 * USDC);
        vm.assertEq(snapshot().markets[0].market, address(_market));
        vm.assertEq(Vault2(next).predecessor(), address(_old));
    }

    function test_creationCalls_revert_evenForTheFactory_onceTheVaultIsMade() public {
        _signAll();
        _move();
        Snapshot2 memory state;
        bytes[3] memory calls = [
            abi.encodeCall(Vault2.inherit, (stranger, state)),
            abi.encodeCall(Vault2.inheritMandate, (stranger, token, Mandate(1, 1, 1, false, false), new Spend[](0))),
            abi.encodeCall(Vault2.initialize, (stranger, stranger, token, 1, 1, START + 1))
        ];
        for (uint256 i; i < calls.length; ++i) {
            vm.prank(address(_factory2));
            (bool ok, bytes memory reason) = address(vault).call(calls[i]);
            vm.assertFalse(ok);
            vm.assertEq(reason, abi.encodeWithSelector(Vault2.NotFactory.selector, _factory2));
        }
    }

    function _signAll() private {
        delete _revocations;
        delete _withdrawals;
        uint256 nonce = _old.nonce();
        bytes32 form = keccak256("RevokeMandate(address agent,address token,uint256 nonce,uint256 deadline)");
        for (uint256 i; i < _old.grants().length; ++i) {
            address holder = _old.grants()[i].agent;
            bytes memory signature = sign(address(_old), abi.encode(form, holder, token, nonce++, time()));
            _revocations.push(VaultFactory2.Revocation(holder, token, time(), signature));
        }
        address[2] memory tokens = [token, address(_market)];
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = ExampleMarket(tokens[i]).balanceOf(address(_old));
            if (i > 0 && amount == 0) continue;
            bytes memory signature = _signWithdrawal(tokens[i], _factory2.addressFor(owner), amount, nonce++);
            _withdrawals.push(VaultFactory2.Withdrawal(tokens[i], amount, time(), signature));
        }
    }

    function _signWithdrawal(address asset, address to, uint256 amount, uint256 nonce)
        private
        view
        returns (bytes memory)
    {
        bytes32 form = keccak256("Withdraw(address token,address to,uint256 amount,uint256 nonce,uint256 deadline)");
        return sign(address(_old), abi.encode(form, asset, to, amount, nonce, time()));
    }

    function _move() private {
        vault = Vault(_factory2.move(owner, _revocations, _withdrawals));
    }

    function _series() private returns (Approval memory series) {
        series = approvalOf(700 * USDC);
        series.series = true;
        series.dueTimes = new uint48[](3);
        series.dueTimes[0] = uint48(time());
        series.dueTimes[1] = series.dueTimes[0] + 100 days;
        series.dueTimes[2] = series.dueTimes[1] - 1;
    }

    function _deliver(Approval memory approval, uint256 index, bytes memory signature) private {
        vm.prank(agent);
        vault.payApproved(approval, index, signature);
    }
}
