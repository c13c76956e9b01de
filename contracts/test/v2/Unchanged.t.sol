// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VaultFactory} from "../../src/VaultFactory.sol";
import {ApprovalsTest} from "../Approvals.t.sol";
import {AuthorizationsTest} from "../Authorizations.t.sol";
import {EarnTest} from "../Earn.t.sol";
import {InvariantsTest} from "../Invariants.t.sol";
import {MandatesTest} from "../Mandates.t.sol";
import {PaymentsTest} from "../Payments.t.sol";
import {SignedFormsTest} from "../SignedForms.t.sol";
import {VaultFactoryTest} from "../VaultFactory.t.sol";
import {deployFactory2} from "./Fixture2.sol";

// Every test of version 1's vault and factory, run on version 2 through version 1's types.

contract ApprovalsTest2 is ApprovalsTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract AuthorizationsTest2 is AuthorizationsTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract EarnTest2 is EarnTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract MandatesTest2 is MandatesTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract PaymentsTest2 is PaymentsTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract SignedFormsTest2 is SignedFormsTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract VaultFactoryTest2 is VaultFactoryTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }
}

contract InvariantsTest2 is InvariantsTest {
    function newFactory() internal override returns (VaultFactory) {
        return VaultFactory(deployFactory2(address(0)));
    }

    /// forge-config: default.invariant.depth = 600
    function invariant_vaultKeepsItsPromises() public override {
        super.invariant_vaultKeepsItsPromises();
    }
}
