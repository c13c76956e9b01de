// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";
import {Approval, IAuthorizable, Row, Sheet} from "./Types.sol";

/// @notice The EIP-712 messages that move money, and the check of who signed one.
library Messages {
    bytes32 private constant DOMAIN =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant APPROVAL = keccak256(
        "Approval(bytes32 id,address token,address payee,uint256 amount,uint48[] dueTimes,uint48 validFor,bool series,uint48 epoch)"
    );
    bytes32 private constant SHEET = keccak256(
        "Sheet(string summary,Row[] rows,address token,bytes32 id,uint48 expiry,uint48 epoch)Row(string description,address payee,uint256 amount,bytes32 id)"
    );
    bytes32 private constant ROW = keccak256("Row(string description,address payee,uint256 amount,bytes32 id)");
    bytes32 private constant TRANSFER = keccak256(
        "TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)"
    );

    /// @notice Whether `signer` signed a message for `verifier`, which is a vault or a factory of either version.
    /// @dev The key is tried before ERC-1271, because an account with an EIP-7702 delegation has both.
    function isSigned(address signer, address verifier, bytes32 message, bytes calldata signature)
        internal
        view
        returns (bool)
    {
        bytes32 digest = _digest(keccak256("Bursar Vault"), keccak256("1"), verifier, message);
        (address key, ECDSA.RecoverError failure,) = ECDSA.tryRecoverCalldata(digest, signature);
        if (failure == ECDSA.RecoverError.NoError && key == signer) return true;
        return SignatureChecker.isValidERC1271SignatureNowCalldata(signer, digest, signature);
    }

    function hash(Approval calldata a) internal pure returns (bytes32) {
        bytes32 dueTimes = keccak256(abi.encodePacked(a.dueTimes));
        return
            keccak256(abi.encode(APPROVAL, a.id, a.token, a.payee, a.amount, dueTimes, a.validFor, a.series, a.epoch));
    }

    function hash(Sheet calldata sheet) internal pure returns (bytes32) {
        bytes32 rows = keccak256(abi.encodePacked(sheet.rowHashes));
        return keccak256(abi.encode(SHEET, sheet.summaryHash, rows, sheet.token, sheet.id, sheet.expiry, sheet.epoch));
    }

    function hash(Row calldata row) internal pure returns (bytes32) {
        return keccak256(abi.encode(ROW, row.descriptionHash, row.payee, row.amount, row.id));
    }

    /// @notice The digest that `token` will ask this vault about, to settle an EIP-3009 transfer.
    /// @dev The domain is built here, not asked for, so that one token cannot get the vault to vouch in another's.
    function transferDigest(
        address token,
        address to,
        uint256 amount,
        uint256 validAfter,
        uint256 validBefore,
        bytes32 id
    ) internal view returns (bytes32) {
        bytes32 message = keccak256(abi.encode(TRANSFER, address(this), to, amount, validAfter, validBefore, id));
        bytes32 name = keccak256(bytes(IAuthorizable(token).name()));
        return _digest(name, keccak256(bytes(IAuthorizable(token).version())), token, message);
    }

    function _digest(bytes32 name, bytes32 version, address verifier, bytes32 message) private view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN, name, version, block.chainid, verifier));
        return keccak256(abi.encodePacked(hex"1901", domain, message));
    }
}
