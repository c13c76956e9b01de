// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Row, Sheet} from "../../src/v2/Types.sol";
import {Vault2} from "../../src/v2/Vault2.sol";
import {Fixture} from "../Fixture.sol";
import {time, vm} from "../Test.sol";

/// @dev The bytecode that ships, not forge's own build of the source.
function deployFactory2(address previousFactory) returns (address) {
    return vm.deployCode("dist/contracts/VaultFactory2.json", abi.encode(previousFactory));
}

/// @dev Adds a sheet that is filled row by row, and is valid for an hour from its first row.
abstract contract Fixture2 is Fixture {
    Sheet internal sheet;
    Row[] internal rows;

    function addRow(bytes32 id, address to, uint256 amount) internal {
        if (rows.length == 0) {
            sheet = Sheet(keccak256("Pay"), new bytes32[](0), token, newId(), uint48(time() + 1 hours), vault.epoch());
        }
        bytes32 typeHash = keccak256("Row(string description,address payee,uint256 amount,bytes32 id)");
        rows.push(Row(rows.length, keccak256("Wages"), to, amount, id));
        sheet.rowHashes.push(keccak256(abi.encode(typeHash, keccak256("Wages"), to, amount, id)));
    }

    function signSheet(address verifier) internal view returns (bytes memory) {
        bytes32 typeHash = keccak256(
            "Sheet(string summary,Row[] rows,address token,bytes32 id,uint48 expiry,uint48 epoch)Row(string description,address payee,uint256 amount,bytes32 id)"
        );
        bytes32 rowsHash = keccak256(abi.encodePacked(sheet.rowHashes));
        return sign(
            verifier,
            abi.encode(typeHash, sheet.summaryHash, rowsHash, sheet.token, sheet.id, sheet.expiry, sheet.epoch)
        );
    }

    function paySheet(Row[] memory part) internal {
        paySheet(part, signSheet(address(vault)));
    }

    function paySheet(Row[] memory part, bytes memory signature) internal {
        vm.prank(agent);
        Vault2(address(vault)).paySheet(sheet, part, signature);
    }
}
