// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ExampleMarket} from "../../dev/ExampleMarket.sol";
import {TestWallet} from "../../dev/TestWallet.sol";
import {Approval} from "../../src/Approvals.sol";
import {Vault} from "../../src/Vault.sol";
import {VaultFactory} from "../../src/VaultFactory.sol";
import {Row} from "../../src/v2/Types.sol";
import {Vault2} from "../../src/v2/Vault2.sol";
import {START, USDC} from "../Fixture.sol";
import {expectError, skip, vm, within} from "../Test.sol";
import {Fixture2, deployFactory2} from "./Fixture2.sol";

/// @dev A token whose transfer does something else for each of the first few payees.
contract AwkwardToken {
    address public constant BURNS_GAS = address(1);
    address public constant SAYS_FALSE = address(2);
    address public constant SAYS_TOO_LITTLE = address(3);
    address public constant SAYS_NOTHING = address(4);
    address public constant REENTERS = address(5);

    function transfer(address to, uint256) external returns (bool) {
        if (to == REENTERS) Vault(msg.sender).pay(0, address(this), address(6), 1);
        assembly {
            mstore(0, shl(248, 1))
            switch to
            case 1 { invalid() }
            case 3 { return(0, 1) }
            case 4 { stop() }
        }
        return to != SAYS_FALSE;
    }
}

contract SheetsTest is Fixture2 {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }

    function test_paySheet_goesOn_pastEachKindOfFailure() public {
        address market = address(new ExampleMarket(usdc, "Example", 0, 0, 0));
        vm.prank(owner);
        vault.listMarket(market, 0, 1, 1);
        usdc.setBlocked(stranger, true);
        setMandate(agent, 1000 * USDC, true);
        addRow(newId(), payee, 2000 * USDC);
        addRow(rows[0].id, payee, 1);
        addRow(newId(), stranger, 1);
        addRow(newId(), market, 1);
        addRow(newId(), token, 1);
        addRow(newId(), payee, 0);
        addRow(newId(), payee, 9000 * USDC);
        addRow(newId(), payee, 5 * USDC);
        _expect(0, "");
        _expect(1, abi.encodeWithSelector(Vault2.IdUsed.selector, rows[0].id));
        _expect(2, abi.encodeWithSelector(Vault2.TransferFailed.selector, stranger, 1));
        _expect(3, abi.encodeWithSelector(Vault2.InvalidPayee.selector, market));
        _expect(4, abi.encodeWithSelector(Vault2.InvalidPayee.selector, token));
        _expect(5, abi.encodeWithSelector(Vault2.ZeroAmount.selector));
        _expect(6, abi.encodeWithSelector(Vault2.TransferFailed.selector, payee, 9000 * USDC));
        _expect(7, "");
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 2005 * USDC);
        vm.assertEq(spent(), 0);

        usdc.setBlocked(stranger, false);
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(stranger), 1);
        vm.assertEq(usdc.balanceOf(payee), 2005 * USDC);
    }

    function test_paySheet_paysEachRowOnce_inAnyParts(uint8[6] calldata first, uint8[6] calldata second) public {
        for (uint256 i; i < 8; ++i) {
            addRow(newId(), payee, 10 ** i);
        }
        paySheet(_pick(first));
        paySheet(_pick(second));
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 11_111_111);
    }

    function test_paySheet_takes200Rows_andNoMore() public {
        for (uint160 i; i < 200; ++i) {
            addRow(newId(), address(0x1000 + i), USDC);
        }
        paySheet(rows);
        vm.assertEq(snapshot().balance, 9800 * USDC);
        addRow(newId(), payee, 1);
        vm.expectRevert(abi.encodeWithSelector(Vault2.TooManyRows.selector, 201));
        paySheet(new Row[](0));
    }

    function test_paySheet_sharesIds_withSingleApprovals() public {
        Approval memory before = approvalOf(700 * USDC);
        Approval memory later = approvalOf(800 * USDC);
        addRow(before.id, payee, before.amount);
        addRow(later.id, payee, later.amount);
        vm.prank(agent);
        vault.payApproved(before, 0, sign(before));
        paySheet(rows);
        expectError(Vault2.IdUsed.selector);
        vm.prank(agent);
        vault.payApproved(later, 0, sign(later));
        vm.assertEq(usdc.balanceOf(payee), 1500 * USDC);
    }

    function test_paySheet_reverts_whenARowDiffers(uint8 field) public {
        addRow(newId(), payee, 1);
        addRow(newId(), payee, 2);
        field %= 6;
        if (field == 0) rows[1].id = newId();
        if (field == 1) rows[1].payee = stranger;
        if (field == 2) rows[1].amount = 3;
        if (field == 3) rows[1].descriptionHash = 0;
        if (field == 4) rows[1].index = 0;
        if (field == 5) rows[1].index = 2;
        expectError(Vault2.RowNotInSheet.selector);
        paySheet(rows);
    }

    function test_paySheet_reverts_whenTheSheetDiffers(uint8 field) public {
        vm.prank(owner);
        vault.setMandate(agent, stranger, 1, 1, START + 1, false);
        addRow(newId(), payee, 1);
        bytes memory signature = signSheet(address(vault));
        field %= 8;
        if (field == 0) sheet.id = newId();
        if (field == 1) sheet.token = stranger;
        if (field == 2) sheet.expiry += 1;
        if (field == 3) sheet.summaryHash = 0;
        if (field == 4) addRow(newId(), stranger, 1);
        if (field == 5) vm.chainId(8453);
        if (field == 6) signature = signSheet(address(factory));
        if (field == 7) {
            revoke(agent);
            setMandate(agent, 1, false);
            sheet.epoch = 1;
        }
        expectError(Vault2.InvalidSignature.selector);
        paySheet(rows, signature);
    }

    function test_paySheet_stops_whilePaused_andAfterRevocation() public {
        addRow(newId(), payee, 1);
        pause();
        expectError(Vault2.VaultPaused.selector);
        paySheet(rows);
        vm.prank(owner);
        vault.unpause();
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 1);

        revoke(agent);
        expectError(Vault2.NotAgent.selector);
        paySheet(rows);
        setMandate(agent, 1, false);
        expectError(Vault2.ApprovalRevoked.selector);
        paySheet(rows);
    }

    function test_paySheet_stops_whenVoided() public {
        addRow(newId(), payee, 1);
        addRow(newId(), payee, 2);
        vm.prank(agent);
        vault.void(rows[0].id);
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 2);
        vm.prank(agent);
        vault.void(sheet.id);
        vm.expectRevert(abi.encodeWithSelector(Vault2.IdUsed.selector, sheet.id));
        paySheet(rows);
    }

    function test_paySheet_outlastsTheMandate_untilItsOwnExpiry() public {
        skip(100 days);
        addRow(newId(), payee, 1);
        skip(1 hours - 1);
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 1);
        skip(1);
        expectError(Vault2.ApprovalExpired.selector);
        paySheet(rows);
    }

    function test_paySheet_takesSmartWalletsSignature() public {
        vm.prank(address(new TestWallet(owner)));
        vault = Vault(factory.createVault(agent, token, 1, 1, START + 1));
        usdc.mint(address(vault), 7);
        addRow(newId(), payee, 7);
        paySheet(rows);
        vm.assertEq(usdc.balanceOf(payee), 7);
    }

    function test_paySheet_paysAllOrReverts_atAnyGasLimit(uint256 limit) public {
        addRow(newId(), payee, 1);
        addRow(newId(), stranger, 1);
        bool ok = _payWithGas(within(limit, 30_000, 250_000));
        vm.assertEq(usdc.balanceOf(payee) + usdc.balanceOf(stranger), ok ? 2 : 0);
    }

    function test_paySheet_isNotStarved_byATransferThatBurnsItsGas() public {
        AwkwardToken awkward = _useAwkwardToken();
        addRow(newId(), awkward.BURNS_GAS(), 1);
        addRow(newId(), awkward.BURNS_GAS(), 1);
        addRow(newId(), payee, 1);
        vm.assertTrue(_payWithGas(600_000));
        vm.assertFalse(vault.used(rows[0].id) || vault.used(rows[1].id));
        vm.assertTrue(vault.used(rows[2].id));
    }

    function test_paySheet_countsAsPaid_onlyTrueOrNoAnswer() public {
        AwkwardToken awkward = _useAwkwardToken();
        setMandate(token, 1000 * USDC, false);
        address[4] memory payees =
            [awkward.SAYS_FALSE(), awkward.SAYS_TOO_LITTLE(), awkward.REENTERS(), awkward.SAYS_NOTHING()];
        for (uint256 i; i < payees.length; ++i) {
            addRow(newId(), payees[i], 1);
        }
        paySheet(rows);
        for (uint256 i; i < payees.length; ++i) {
            vm.assertEq(vault.used(rows[i].id), i == 3, "paid");
        }
    }

    function test_paySheet_paysNothing_inATokenWithNoCode() public {
        token = stranger;
        setMandate(agent, 1, false);
        addRow(newId(), payee, 1);
        paySheet(rows);
        vm.assertFalse(vault.used(rows[0].id));
    }

    function _useAwkwardToken() private returns (AwkwardToken awkward) {
        awkward = new AwkwardToken();
        token = address(awkward);
        setMandate(agent, 1, false);
    }

    function _payWithGas(uint256 limit) private returns (bool ok) {
        bytes memory data = abi.encodeCall(Vault2.paySheet, (sheet, rows, signSheet(address(vault))));
        vm.prank(agent);
        (ok,) = address(vault).call{gas: limit}(data);
    }

    function _pick(uint8[6] calldata indexes) private view returns (Row[] memory part) {
        part = new Row[](indexes.length);
        for (uint256 i; i < part.length; ++i) {
            part[i] = rows[indexes[i] % rows.length];
        }
    }

    function _expect(uint256 index, bytes memory failure) private {
        Row memory row = rows[index];
        vm.expectEmit(address(vault));
        if (failure.length == 0) emit Vault2.Paid(row.id, token, row.payee, row.amount, true);
        else emit Vault2.PayFailed(row.id, token, row.payee, row.amount, failure);
    }
}
