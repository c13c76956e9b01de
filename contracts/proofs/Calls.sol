// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vault2} from "../src/v2/Vault2.sol";
import {svm} from "./World.sol";

/// @dev Makes and reads the calldata of any call to a vault.
library Calls {
    /// @dev Any function that can change state, with any arguments. They come from the ABI, so a new one is included.
    /// halmos needs to know each index into calldata, and is many times faster if it knows which contract is called.
    /// Paths multiply with each row. So a batch or a sheet has one, or else two with a fixed payee.
    function any(address token, address market) internal pure returns (bytes memory data, bool twoRows) {
        data = svm.createCalldata("Vault2");
        bytes4 name = bytes4(data);
        if (name == Vault2.pay.selector || name == Vault2.authorize.selector) {
            _set(data, 1, uint160(token));
        } else if (name == Vault2.allocate.selector || name == Vault2.redeem.selector) {
            _set(data, 1, uint160(market));
        } else if (name == Vault2.payApproved.selector || name == Vault2.authorizeApproved.selector) {
            _set(data, 1, 0);
            _set(data, _start(data, 0) + 1, uint160(token));
        } else if (name == Vault2.payBatch.selector) {
            _set(data, 0, uint160(token));
            twoRows = _boundRows(data, 3, 1);
        } else if (name == Vault2.paySheet.selector) {
            _set(data, _start(data, 0) + 2, uint160(token));
            _set(data, _start(data, 1) + 1, 0);
            _set(data, _start(data, 1) + 6, 1);
            twoRows = _boundRows(data, 5, 2);
        }
    }

    /// @dev The ids under which a call pays; the same one twice if it names only one.
    function ids(bytes memory data) internal pure returns (uint256, uint256) {
        bytes4 name = bytes4(data);
        if (name == Vault2.payBatch.selector) {
            return (word(data, _start(data, 1) + 1), word(data, _start(data, 1) + 4));
        }
        if (name == Vault2.paySheet.selector) {
            return (word(data, _start(data, 1) + 5), word(data, _start(data, 1) + 10));
        }
        if (name == Vault2.payApproved.selector || name == Vault2.authorizeApproved.selector) {
            uint256 approval = _start(data, 0);
            uint256 id = word(data, approval);
            uint256 due = word(data, approval + _start(data, approval + 4) + 1);
            if (word(data, approval + 6) != 0) id = uint256(keccak256(abi.encode(id, due)));
            return (id, id);
        }
        return (word(data, 0), word(data, 0));
    }

    /// @dev The 32-byte word at `index` in a call's arguments.
    function word(bytes memory data, uint256 index) internal pure returns (uint256 value) {
        assembly {
            value := mload(add(add(data, 36), mul(index, 32)))
        }
    }

    function _boundRows(bytes memory data, uint256 rowWords, uint256 payeeWord) private pure returns (bool twoRows) {
        uint256 length = _start(data, 1);
        if (svm.createBool("oneRow")) {
            _set(data, length, 1);
            return false;
        }
        _set(data, length + 1 + payeeWord, 0xb0b);
        _set(data, length + 1 + payeeWord + rowWords, 0xb0b);
        return true;
    }

    /// @dev The index of the word to which the offset at `index` points.
    function _start(bytes memory data, uint256 index) private pure returns (uint256) {
        return word(data, index) / 32;
    }

    function _set(bytes memory data, uint256 index, uint256 value) private pure {
        assembly {
            mstore(add(add(data, 36), mul(index, 32)), value)
        }
    }
}
